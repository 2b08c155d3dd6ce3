/* The fuzzy sets and rules of anger. Its states are tried by the stories in tests/stories/anger. */
#include "core/rules/anger/temper.h"
#include "tests/core/fixture.h"

enum { TRIALS = 20000 };
enum { LIKING, USEFULNESS, THREAT, HELD, LOOK, PRESENT, INPUTS };

static const af_traits plain;

static void assert_sets(double rating, const af_traits *traits, double low, double mid, double high)
{
    af_memberships is = af_fuzzify(rating, traits);
    assert_float_equal(is.of[AF_LOW], low, 1e-6);
    assert_float_equal(is.of[AF_MID], mid, 1e-6);
    assert_float_equal(is.of[AF_HIGH], high, 1e-6);
}

static void the_sets_hold_the_papers_figures(void **state)
{
    (void)state;
    assert_sets(25, &plain, 0.80, 0.20, 0);
    for (int rating = 0; rating <= 20; rating++) {
        assert_sets(rating, &plain, 1, 0, 0);
        assert_sets(100 - rating, &plain, 0, 0, 1);
    }
}

static void the_shoulders_move_with_personality(void **state)
{
    (void)state;
    assert_sets(25, &(af_traits){.trait[AF_AGREEABLENESS] = 1}, 1, 0, 0);
    assert_sets(75, &(af_traits){.trait[AF_NEUROTICISM] = 1}, 0, 0, 1);
}

static af_rules built_in_rules(void)
{
    af_rules rules;
    af_error error;
    assert_true(af_rules_compile(&rules, NULL, &error));
    return rules;
}

/* Each input runs from 0 to 100. */
static unsigned level_of(const af_rules *rules, const af_traits *traits, const double x[INPUTS])
{
    double annoyance = af_infer(rules->annoyance, traits, x[LIKING], x[USEFULNESS], x[THREAT]);
    return af_anger_level(rules, traits, annoyance, x[HELD], x[LOOK], x[PRESENT] / 100);
}

static void the_rules_run_from_no_anger_to_rage(void **state)
{
    (void)state;
    af_rules rules = built_in_rules();
    assert_int_equal(level_of(&rules, &plain, (double[INPUTS]){0}), 0);
    assert_int_equal(level_of(&rules, &plain, (double[INPUTS]){50, 50, 50, 50, 50}), 4);
    assert_int_equal(level_of(&rules, &plain, (double[INPUTS]){100, 100, 100, 100, 100}), 8);
}

/* Raises one input at a time, from seeded points and personalities. Counts the falls in level. */
static int count_falls(const af_rules *rules, int rises[INPUTS])
{
    int falls = 0;
    seed_dice(1);
    for (int trial = 0; trial < TRIALS; trial++) {
        af_traits traits;
        double x[INPUTS];
        for (int i = 0; i < AF_TRAITS; i++)
            traits.trait[i] = (float)roll(201) / 100 - 1;
        for (int i = 0; i < INPUTS; i++)
            x[i] = roll(1001) / 10.0;
        unsigned before = level_of(rules, &traits, x), input = roll(INPUTS);
        x[input] += (100 - x[input]) * roll(1001) / 1000;
        unsigned after = level_of(rules, &traits, x);
        falls += after < before;
        rises[input] += after > before;
    }
    return falls;
}

static void no_rising_input_lowers_the_level(void **state)
{
    (void)state;
    af_rules rules = built_in_rules();
    int rises[INPUTS] = {0};
    assert_int_equal(count_falls(&rules, rises), 0);
    for (int i = 0; i < INPUTS; i++)
        assert_true(rises[i] > 0);
    rules.anger[AF_RULES / 2] = 0; /* One row out of order is found. */
    assert_true(count_falls(&rules, rises) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sets_hold_the_papers_figures),
        cmocka_unit_test(the_shoulders_move_with_personality),
        cmocka_unit_test(the_rules_run_from_no_anger_to_rage),
        cmocka_unit_test(no_rising_input_lowers_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
