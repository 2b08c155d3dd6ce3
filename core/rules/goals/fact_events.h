/* Facts change, or may, and those who learn of it appraise it by their goals. The cost follows the
 * number of those who care, whom an index finds. */
#pragma once

#include "core/world/world.h"

bool af_set_facts(af_world *world, const AfSetFacts *event, af_error *error);
bool af_foresee_facts(af_world *world, const AfForeseeFacts *event, af_error *error);
