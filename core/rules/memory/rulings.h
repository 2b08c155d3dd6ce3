/* The step by which a game sets an opinion, or holds it for a time. */
#pragma once

#include "affect/v1/event.pb-c.h"
#include "core/world/world.h"

bool af_set_opinion(af_world *world, const AfSetOpinion *event, af_error *error);
