#include "core/model/fuzzy.h"

/* How far the shoulders move for each unit of agreeableness less neuroticism; our own guess. */
#define SHOULDER_SHIFT 5

/* The paper fixes three points: 20 is fully low, 80 fully high, and 25 is 0.8 low. */
af_memberships af_fuzzify(double rating, const af_traits *traits)
{
    double x =
        rating - SHOULDER_SHIFT * (traits->trait[AF_AGREEABLENESS] - traits->trait[AF_NEUROTICISM]);
    double low = 1 - af_ramp(x, 20, 45), high = af_ramp(x, 55, 80);
    return (af_memberships){{low, 1 - low - high, high}};
}

static bool read_rows(float rows[AF_RULES], const char *field, const float *given, size_t count,
                      double most, af_error *error)
{
    if (count && count != AF_RULES)
        return af_fail_at(error, field, AF_CODE_INVALID, "%s has %zu rows; give all %d", field,
                          count, AF_RULES);
    for (size_t i = 0; i < count; i++)
        if (!af_check_range(field, rows[i] = given[i], 0, most, error))
            return false;
    return true;
}

bool af_rules_compile(af_rules *rules, const AfModel *given, af_error *error)
{
    /* The paper gives only a few rows. Ours are such that no rising input lowers a result. */
    for (int row = 0; row < AF_RULES; row++) {
        int a = row / 9, b = row / 3 % 3, c = row % 3;
        rules->annoyance[row] = 100 * (float)(a + b + c) / 6;
        rules->anger[row] = (float)(a + 5 * b + c) / 14;
    }
    return !given || (read_rows(rules->annoyance, "annoyance", given->annoyance, given->n_annoyance,
                                100, error) &&
                      read_rows(rules->anger, "anger", given->anger, given->n_anger, 1, error));
}

void af_rules_show_built_in(AfModel *shown, af_arena *arena)
{
    af_rules *rules = af_arena_alloc(arena, sizeof *rules);
    af_rules_compile(rules, NULL, NULL);
    shown->annoyance = rules->annoyance;
    shown->anger = rules->anger;
    shown->n_annoyance = shown->n_anger = AF_RULES;
}

double af_infer(const float rows[AF_RULES], const af_traits *traits, double a, double b, double c)
{
    af_memberships x = af_fuzzify(a, traits), y = af_fuzzify(b, traits), z = af_fuzzify(c, traits);
    double result = 0;
    for (int row = 0; row < AF_RULES; row++)
        result += rows[row] * x.of[row / 9] * y.of[row / 3 % 3] * z.of[row % 3];
    return result;
}
