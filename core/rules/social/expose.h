/* Characters learn that an alleged deed was made up. They no longer believe it, whoever tells it,
 * and hold the false tale against the liars. */
#pragma once

#include "core/rules/social/report.h"
#include "core/world/world.h"

bool af_expose(af_world *world, const AfExpose *event, af_error *error);
/* For a deed that the character has been told of: word of a false tale undoes the tale itself. */
void af_heed_exposure(af_world *world, af_name who, const af_report *heard);
