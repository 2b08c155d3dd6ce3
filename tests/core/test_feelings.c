/* The short cuts on the way to a feeling. Feelings themselves are tried by the stories. */
#include "core/world/character.h"
#include "tests/core/fixture.h"

enum { STEPS = 3000, NAMES = 40 };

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
        TEST(a_cube_root_is_rounded_rightly),
        TEST(tanh_is_right_to_six_places),
        TEST(the_bar_never_changes_what_is_felt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
