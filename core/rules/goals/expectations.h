/* What a character expects of the facts. A foreseen change brings hope or fear, and is noted with
 * its odds. Changes of one fact whose odds sum to 1 are alternatives: the outcome settles them all,
 * and is felt against what they had promised together. */
#pragma once

#include "core/rules/goals/goals.h"

/* Notes a foreseen turn, and raises its hope or fear. Returns the odds that it had before. */
double af_expect(af_self *self, const af_turn *turn, double likelihood, af_cause cause);
/* Ends the prospects that the turn fulfils or dashes. Returns how far it falls short of the
 * alternatives, 0 to 1. */
double af_expectations_meet(af_self *self, const af_turn *turn, const af_supposition *changes,
                            size_t count);
