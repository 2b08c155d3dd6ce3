/* What every perception needs of the maths library, for a fraction of the cost of calling it. Each
 * is plain arithmetic, so it gives the same bits on every processor. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "core/base/powers.h"
#include "core/base/shuffle.h"

/* As fmin and fmax, if `b` is a number. */
static inline double af_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double af_max(double a, double b)
{
    return a > b ? a : b;
}

/* Of a number that is not negative. The first guess is a third of its exponent, and is within 4%.
 * Each step of Halley's method triples the digits that are right. */
static inline float af_cube_root(float x)
{
    enum { TWO_THIRDS_OF_ONE = 0x2a510680 }; /* As bits, less a little to centre the error. */
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    if (bits - 0x00800000 >= 0x7f000000) /* Zero, or outside the normal range. */
        return x == 0 ? x : (float)af_pow(x, 1.0 / 3);
    bits = bits / 3 + TWO_THIRDS_OF_ONE;
    float guess;
    memcpy(&guess, &bits, sizeof guess);
    double root = guess;
#pragma GCC unroll 2
    for (int step = 0; step < 2; step++) {
        double cube = root * root * root;
        root *= (cube + x + x) / (cube + cube + x);
    }
    return (float)root;
}

typedef float af_floats __attribute__((vector_size(16)));
typedef int32_t af_ints __attribute__((vector_size(16)));

/* Each from -limit to limit. */
static inline af_floats af_floats_within(af_floats x, float limit)
{
    af_floats most = {limit, limit, limit, limit};
    af_ints size = (af_ints)x & INT32_MAX, is_past = size > (af_ints)most;
    return (af_floats)((af_ints)x ^ ((size ^ (af_ints)most) & is_past));
}

/* Right to six places. It goes by e^2x, as a whole power of 2 times a Taylor series of the rest. */
static inline af_floats af_floats_tanh(af_floats x)
{
    const float ln2 = 0.69314718f, rounder = 0x1.8p23f; /* A sum with this has no fraction. */
    af_floats doublings = af_floats_within(x, 10) * (2 / ln2), whole = doublings + rounder;
    af_floats r = (doublings - (whole - rounder)) * ln2, r2 = r * r;
    af_floats rest = (1 + r) + r2 * ((0.5f + r * (1.f / 6)) +
                                     r2 * ((1.f / 24 + r * (1.f / 120)) + r2 * (1.f / 720)));
    af_floats power = (af_floats)((af_words)rest + ((af_words)whole << 23));
    return (power - 1) / (power + 1);
}
