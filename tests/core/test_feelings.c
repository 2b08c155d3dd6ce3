/* The short cuts on the way to a feeling. Feelings themselves are tried by the stories. */
#include "core/world/character.h"
#include "tests/core/fixture.h"

enum { STEPS = 3000, NAMES = 40 };

static void assert_agrees(double ours, double theirs)
{
    if (!(ours == theirs || fabs(ours / theirs - 1) < 1e-13))
        fail_msg("%.17g is not %.17g", ours, theirs);
}

static void powers_agree_with_the_c_library(void **state)
{
    (void)state;
    for (int i = -30000; i < 9000; i++) {
        double x = exp2(i / 1000.0);
        assert_agrees(af_log2(x), log2(x));
        assert_agrees(af_ln(x), log(x));
        assert_agrees(af_pow(x, 1.7), pow(x, 1.7));
        for (int sign = -1; sign <= 1; sign += 2) {
            assert_agrees(af_exp2(sign * x), exp2(sign * x));
            assert_agrees(af_exp(sign * x / 8), exp(sign * x / 8));
            assert_agrees(af_tanh(sign * x), tanh(sign * x));
            assert_agrees(af_atanh(sign * fmin(x, 1)), atanh(sign * fmin(x, 1)));
        }
    }
}

static void powers_are_exact_at_the_edges(void **state)
{
    (void)state;
    for (int i = -1022; i <= 1023; i++)
        assert_true(af_exp2(i) == ldexp(1, i) && af_log2(ldexp(1, i)) == i);
    assert_true(af_exp2(-INFINITY) == 0 && af_exp2(2000) == INFINITY && isnan(af_exp2(NAN)));
    assert_true(af_log2(0) == -INFINITY && af_log2(0x1p-1074) == -1074 && isnan(af_log2(-1)));
    assert_true(af_pow(0, 0) == 1 && af_pow(0, 2) == 0 && af_pow(1, 7.5) == 1);
    assert_true(af_tanh(0) == 0 && af_tanh(-INFINITY) == -1 && af_atanh(0) == 0);
}

static void a_cube_root_is_rounded_rightly(void **state)
{
    (void)state;
    assert_true(af_cube_root(0) == 0);
    for (int tenth = -1400; tenth < 1200; tenth++) {
        float x = exp2f((float)tenth / 10);
        assert_true(fabs(af_cube_root(x) / cbrt((double)x) - 1) < 1.2e-7);
    }
}

static void tanh_is_right_to_six_places(void **state)
{
    (void)state;
    for (int thousandth = 0; thousandth < 20000; thousandth++) {
        float x = (float)thousandth / 1000;
        af_floats given = {x, -x, x / 1000, x * 1000}, found = af_floats_tanh(given);
        for (int i = 0; i < 4; i++)
            assert_true(fabs(found[i] - tanh((double)given[i])) < 5e-7);
    }
    assert_true(af_floats_tanh((af_floats){0})[0] == 0);
}

static const char *any_step(void)
{
    static const char *const acts[] = {"insult", "stab", "gift"};
    static const char *const tags[] = {"GoodEvent", "BadEvent", "BadActOther",
                                       "BadLikelyFutureEvent", "EventDisconfirmed"};
    double intensity = (1 + roll(100)) / 100.0;
    unsigned name = roll(NAMES), kind = roll(20);
    if (kind == 0)
        return TEXT("{wait: %ums}", 1 + roll(roll(20) ? 2000 : 60000));
    if (kind == 1)
        return TEXT("{feel: {joy: %g}, to: ann, cause: c%u}", intensity * roll(2), name);
    if (kind < 10)
        return TEXT("{tag: %s, to: ann, cause: c%u, intensity: %g}", tags[roll(AF_COUNT(tags))],
                    name, intensity);
    return TEXT("{act: %s, by: p%u, to: %s, intensity: %g}", acts[roll(AF_COUNT(acts))], name,
                roll(3) ? "bob, seen_by: [ann]" : "ann", intensity);
}

static af_character *ann_of(const af_world *home)
{
    return (af_character *)af_character_find(home, af_name_find(&home->names, "ann"));
}

static void run_in_both(af_world *other, const AfRequest *request)
{
    assert_int_not_equal(run(world, "", request).kind_case, AF_REPLY__KIND_ERROR);
    assert_int_not_equal(run(other, "", request).kind_case, AF_REPLY__KIND_ERROR);
}

static void assert_concerns_are_in_their_places(const af_character *character)
{
    uint64_t places = 0;
    for (size_t i = 0; i < character->count; i++)
        places |= (uint64_t)character->feelings[i].is_concern << i;
    assert_int_equal(character->concern_places, places);
    assert_int_equal(character->concerns, __builtin_popcountll(places));
}

/* A restart forgets the bar, so a world that forgets it before each step must fare the same. */
static void the_bar_never_changes_what_is_felt(void **state)
{
    (void)state;
    static const char *const natures[] = {"decay: linear", "decay: exponential",
                                          "decay: hyperbolic", "decay: linear, baseline: 0.3"};
    af_world *forgetful = new_world();
    seed_dice(1);
    for (size_t nature = 0; nature < AF_COUNT(natures); nature++) {
        run_in_both(forgetful,
                    applying(TEXT("{clock: manual, acts: {insult: {effect: -0.3},"
                                  " stab: {effect: -0.9}, gift: {effect: 0.6}}, characters: {bob:"
                                  " {}, ann: {personality: {neuroticism: 1}, emotions: {%s}}}}",
                                  natures[nature])));
        size_t barred = 0;
        for (int step = 0; step < STEPS; step++) {
            ann_of(forgetful)->bar = 0;
            run_in_both(forgetful, publishing(any_step()));
            const af_character *ann = ann_of(world), *twin = ann_of(forgetful);
            barred += ann->bar > 0;
            assert_concerns_are_in_their_places(ann);
            assert_int_equal(ann->count, twin->count);
            for (size_t i = 0; i < ann->count; i++)
                assert_memory_equal(&ann->feelings[i], &twin->feelings[i], sizeof(af_feeling));
            af_arena_reset(&arena);
        }
        assert_true(barred > STEPS / 4);
        assert_string_equal(digest_of(world), digest_of(forgetful));
    }
    af_world_destroy(forgetful);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(powers_agree_with_the_c_library),    TEST(powers_are_exact_at_the_edges),
        TEST(a_cube_root_is_rounded_rightly),     TEST(tanh_is_right_to_six_places),
        TEST(the_bar_never_changes_what_is_felt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
