#include "core/base/powers.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { STEPS = 32, FRACTION_BITS = 52 };

/* 2 to the power of i / STEPS. */
static const double steps[STEPS] = {
    0x1.0000000000000p0, 0x1.059b0d3158574p0, 0x1.0b5586cf9890fp0, 0x1.11301d0125b51p0,
    0x1.172b83c7d517bp0, 0x1.1d4873168b9aap0, 0x1.2387a6e756238p0, 0x1.29e9df51fdee1p0,
    0x1.306fe0a31b715p0, 0x1.371a7373aa9cbp0, 0x1.3dea64c123422p0, 0x1.44e086061892dp0,
    0x1.4bfdad5362a27p0, 0x1.5342b569d4f82p0, 0x1.5ab07dd485429p0, 0x1.6247eb03a5585p0,
    0x1.6a09e667f3bcdp0, 0x1.71f75e8ec5f74p0, 0x1.7a11473eb0187p0, 0x1.82589994cce13p0,
    0x1.8ace5422aa0dbp0, 0x1.93737b0cdc5e5p0, 0x1.9c49182a3f090p0, 0x1.a5503b23e255dp0,
    0x1.ae89f995ad3adp0, 0x1.b7f76f2fb5e47p0, 0x1.c199bdd85529cp0, 0x1.cb720dcef9069p0,
    0x1.d5818dcfba487p0, 0x1.dfc97337b9b5fp0, 0x1.ea4afa2a490dap0, 0x1.f50765b6e4540p0,
};

static inline uint64_t bits_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double from_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* It stands for step * (1 + rest). The parts are kept apart so that a small rest loses no digits.
 */
typedef struct {
    double step, rest;
} power;

/* 2 to the power of x, which is from -1022 to 1023: the nearest step, and a Taylor series. */
static inline power power_of_two(double x)
{
    const double rounder = 0x1.8p52 / STEPS; /* A sum with this counts steps in its low bits. */
    double nearest = x + rounder, r = (x - (nearest - rounder)) * M_LN2, r2 = r * r;
    uint64_t count = bits_of(nearest);
    return (power){from_bits(bits_of(steps[count % STEPS]) + (count / STEPS << FRACTION_BITS)),
                   r + r2 * ((1.0 / 2 + r * (1.0 / 6)) +
                             r2 * ((1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720)))};
}

double af_exp2(double x)
{
    if (!(x >= -1022 && x <= 1023))
        return x < 0 ? 0 : x * INFINITY;
    power p = power_of_two(x);
    return p.step + p.step * p.rest;
}

double af_exp(double x)
{
    return af_exp2(x * M_LOG2E);
}

#define SERIES_MAX 0.172

/* Its Taylor series, for a number no larger than SERIES_MAX. */
static inline double small_atanh(double x)
{
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    return x + x * x2 *
                   ((1.0 / 3 + x2 * (1.0 / 5)) + x4 * (1.0 / 7 + x2 * (1.0 / 9)) +
                    x8 * ((1.0 / 11 + x2 * (1.0 / 13)) + x4 * (1.0 / 15 + x2 * (1.0 / 17)) +
                          x8 * (1.0 / 19)));
}

/* A whole power of 2 is taken out, which leaves a number within a factor of sqrt(2) of 1. */
double af_log2(double x)
{
    if (!(x >= DBL_MIN && x <= DBL_MAX))
        return x == 0 ? -INFINITY : x < 0 ? NAN : x < DBL_MIN ? af_log2(x * 0x1p64) - 64 : x;
    int64_t whole = (int64_t)(bits_of(x) - bits_of(M_SQRT1_2)) >> FRACTION_BITS;
    double left = from_bits(bits_of(x) - ((uint64_t)whole << FRACTION_BITS));
    return (double)whole + 2 * M_LOG2E * small_atanh((left - 1) / (left + 1));
}

double af_ln(double x)
{
    return af_log2(x) * M_LN2;
}

double af_pow(double base, double exponent)
{
    return exponent == 0 ? 1 : exponent == 1 ? base : af_exp2(exponent * af_log2(base));
}

double af_tanh(double x)
{
    if (fabs(x) > 20) /* It has rounded to 1 by then. */
        return copysign(1, x);
    power p = power_of_two(fabs(x) * (2 * M_LOG2E));
    double less_one = (p.step - 1) + p.step * p.rest;
    return copysign(less_one / (less_one + 2), x);
}

double af_atanh(double x)
{
    double size = fabs(x);
    return size <= SERIES_MAX ? small_atanh(x) : copysign(af_ln((1 + size) / (1 - size)) / 2, x);
}
