/* What a character feels when a change of facts takes a goal nearer or further: joy or distress,
 * thanks or blame, and the concern of a grave loss. A loss and the gain that undoes it are judged
 * as deeds of one size, so setting a fact and setting it back never pays. */
#pragma once

#include "core/rules/goals/goals.h"

/* `by` may be 0. `changes` are all those of the event, and settle what was expected of them. */
void af_turn_react(af_world *world, af_name who, const af_turn *turn, af_name by,
                   const af_supposition *changes, size_t count);
/* Raises hope or fear. A loss that someone threatens is held against him. */
void af_turn_foresee(af_world *world, af_name who, const af_turn *turn, double likelihood,
                     af_cause cause);
