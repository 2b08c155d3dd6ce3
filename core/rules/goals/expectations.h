/* What a character expects of the facts. A foreseen change brings hope or fear, and is noted with
 * its odds. Changes of one fact whose odds sum to 1 are alternatives: the outcome settles them all,
 * and is felt against what they had promised together. */
#pragma once

#include "core/rules/goals/goals.h"

/* What a change of facts, real or foreseen, does to one goal. */
typedef struct {
    const af_goal *goal;
    af_fact_key fact;     /* The first that it mentions, of those that change for it. */
    double before, after; /* Its loss. */
    double share;         /* Of what remained, if it is worse; else of a whole reversible loss. */
    bool is_for_good;     /* The character takes the change to be irreversible. */
} af_turn;

/* How heavily a goal weighs on the mind, when it is lost so far. See af_concern. */
double af_turn_severity(const af_constants *constants, const af_turn *turn);

void af_expect(af_self *self, const af_turn *turn, double likelihood, af_cause cause);
/* Ends the prospects that the turn fulfils or dashes. Returns how far it falls short of the
 * alternatives, 0 to 1. */
double af_expectations_meet(af_self *self, const af_turn *turn, const af_supposition *changes,
                            size_t count);
