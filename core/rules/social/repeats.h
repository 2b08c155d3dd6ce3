/* What a deed adds, given what its doer has done of the kind before. Kindnesses saturate and wrongs
 * add up. Both go by amounts and not by counts, so a hundred small deeds come to one of their sum.
 * It reads one bond and changes nothing. */
#pragma once

#include "core/rules/social/judgement.h"

typedef struct {
    double evidence; /* That it adds to the opinion. */
    double discount; /* The share of its weight that it loses as a repeat. */
    double feeling;  /* What its feelings are multiplied by. */
    double habit;    /* How often the doer has lately done the like. */
    double built_up; /* All the evidence of its kind, this included, in deeds of its weight. */
} af_repeat;

/* The bond is the one with the actor, and may be NULL. `lasts_ms` is the half-life that the deed
 * would have alone. */
af_repeat af_repeat_of(const af_self *self, const af_bond *bond, const af_report *report,
                       const af_judgement *judgement, double lasts_ms);
/* The share of its evidence, at most 1, that a trace would have if its deeds had followed those of
 * `now`, and not those of `then`. */
double af_repeat_share_kept(const af_self *self, const af_report *report, const af_trace *trace,
                            const af_bond *then, const af_bond *now);
/* What so many whole deeds come to, in deeds, at the pace of a trace. `repeats` is as in af_act. */
double af_repeats_sum(const af_constants *constants, float repeats, const af_trace *trace,
                      double deeds);
