/* How much a deed matters. Its gravity is the cube of its effect, so that an insult, a theft and a
 * killing lie far apart, times its intensity and how far it touches the perceiver. Its severity is
 * the cube root of that: the effect that a deed to oneself would need to be as grave. */
#pragma once

#include <math.h>

#include "core/model/model.h"

static inline double af_gravity(double effect)
{
    return fabs(effect * effect * effect);
}

static inline double af_severity(double gravity)
{
    return af_cube_root((float)gravity);
}

/* The evidence of one deed of that size, before it is known whom it touches. */
static inline double af_weight(const af_constants *constants, double effect)
{
    return constants->light_weight * fabs(effect) + constants->grave_weight * af_gravity(effect);
}

/* From 0 for a wrong that words can make up for, to 1 for one that they cannot touch. */
double af_unforgivable(const af_constants *constants, double gravity);
/* The half-life of a memory whose act gives none. */
double af_lasts_ms(const af_constants *constants, const af_traits *traits, double gravity,
                   bool is_kindness);
/* The shortest that it can be. */
double af_lasts_ms_least(const af_constants *constants);
/* The most that the evidence may sum to after a wrong of that gravity, given all the evidence
 * against its doer. It is infinite if there is no ceiling. */
double af_evidence_allowed(const af_constants *constants, double gravity, double against);
/* The same as an opinion, so 1 means that there is no ceiling. */
double af_ceiling(const af_constants *constants, double gravity, double against);
