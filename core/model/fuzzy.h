/* Slater's fuzzy appraisal. A rating runs from 0, which is good, to 100, and belongs in part
 * to each of three sets. A table of rules maps the sets of three ratings to one result. */
#pragma once

#include "core/model/model.h"

enum { AF_LOW, AF_MID, AF_HIGH, AF_SETS, AF_RULES = AF_SETS * AF_SETS * AF_SETS };

typedef struct {
    double of[AF_SETS]; /* They sum to 1. */
} af_memberships;

/* The disagreeable and the neurotic reach the bad sets sooner. */
af_memberships af_fuzzify(double rating, const af_traits *traits);

typedef struct {
    float annoyance[AF_RULES], anger[AF_RULES];
} af_rules;

/* `given` may be NULL. */
bool af_rules_compile(af_rules *rules, const AfModel *given, af_error *error);
void af_rules_show_built_in(AfModel *shown, af_arena *arena);
/* The rows, weighted by the product of their memberships. */
double af_infer(const float rows[AF_RULES], const af_traits *traits, double a, double b, double c);
