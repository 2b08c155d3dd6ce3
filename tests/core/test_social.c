/* What must hold of opinions whatever the deeds, and of names that change or go. */
#include <math.h>

#include "tests/core/fixture.h"
#include "tests/core/shelf.h"

enum { SEEDS = 20, THEFTS = 60 };

static void begin_village(const char *memory)
{
    tear_down(NULL);
    world = new_world();
    apply(TEXT("{clock: manual, acts: {steal: {effect: -0.5}, gift: {effect: 0.3}},"
               " characters: {ann: {memory: %s}}}",
               memory));
}

/* After thefts of any size, order, target and age. */
static double opinion_of_thief(const char *memory, bool with_ids, int seed)
{
    seed_dice(seed);
    begin_village(memory);
    for (int i = 0; i < THEFTS; i++) {
        uint32_t percent = 1 + roll(100), hours = roll(4) ? 0 : roll(48);
        play(TEXT("[{act: steal, by: p1, to: victim%u, seen_by: ann, intensity: %.2f%s}, "
                  "{wait: %uh}]",
                  roll(12), percent / 100.0, with_ids ? TEXT(", id: theft%d", i) : "", hours));
    }
    return number("opinion(ann, p1)");
}

static void each_repeat_counts_for_its_share_of_the_one_before(void **state)
{
    (void)state;
    apply("{clock: manual, acts: {steal: {effect: -0.5, repeats: 0.7}}, characters: {ann: {}}}");
    double first = 0;
    for (int n = 1; n <= 12; n++) {
        play(TEXT("{act: steal, by: p1, to: victim%u, seen_by: ann, id: theft%d}", roll(3), n));
        double evidence = atanh(number("opinion(ann, p1)"));
        first = n == 1 ? evidence : first;
        assert_true(first < 0 && fabs(evidence - first * (1 - pow(0.7, n)) / 0.3) < 1e-5);
    }
}

static void deeds_that_merge_or_are_forgotten_count_as_those_that_stay_apart(void **state)
{
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        double apart = opinion_of_thief("{per_subject: 100}", true, seed);
        assert_true(apart < -0.1 && apart > -0.99);
        assert_float_equal(opinion_of_thief("{per_subject: 100}", false, seed), apart, 0.03);
        assert_float_equal(opinion_of_thief("{}", false, seed), apart, 0.03);
        assert_float_equal(opinion_of_thief("{}", true, seed), apart, 0.03);
        assert_float_equal(opinion_of_thief("{capacity: 0}", false, seed), apart, 0.03);
    }
}

static double opinion_amid(int others, const char *memory, int seed)
{
    seed_dice(seed);
    begin_village(memory);
    for (int i = 0; i < 12; i++) {
        play(TEXT("[{act: %s, by: p1, to: victim%u, seen_by: ann, intensity: 0.%u}, {wait: 5h}]",
                  roll(3) ? "steal" : "gift", roll(3), 1 + roll(9)));
        if (others)
            play(TEXT("{act: steal, by: \"crowd%d_{n}\", to: ann, times: %d}", i, others));
    }
    return number("opinion(ann, p1)");
}

static void a_crowd_that_is_remembered_leaves_an_opinion_exactly_as_it_was(void **state)
{
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++)
        assert_true(opinion_amid(20, "{}", seed) == opinion_amid(0, "{}", seed));
}

static void a_crowd_that_pushes_memories_out_leaves_the_opinion_close(void **state)
{
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        double crowded = opinion_amid(20, "{capacity: 8}", seed);
        assert_true(number("memories(ann, p1)") == 0);
        assert_true(fabs(crowded - opinion_amid(0, "{capacity: 8}", seed)) < 0.03);
    }
}

static void a_renamed_character_keeps_its_traits_and_its_outputs(void **state)
{
    (void)state;
    const char *file = "{clock: manual, characters: {ann: {vary: 0.9}},"
                       " outputs: {cheer: pleasure(ann)}}";
    apply(file);
    double pleasure = number("cheer(ann)");
    play("[{rename: ann, to: bea}, {rename: bea, to: cat}]");
    apply(file);
    reload();
    play("{reset: cat}");
    assert_false(exists("ann"));
    assert_true(pleasure != 0 && number("cheer(cat)") == pleasure);
}

static void a_traveller_stays_out_of_a_group_that_it_has_left(void **state)
{
    (void)state;
    apply("{groups: {watch: {opinions: {p1: -0.5}}}, characters: {ann: {groups: [watch]}}}");
    play("[{leave: watch, who: ann}, {move: ann, to_world: crypt}]");
    run(world, "", transferring(world, AF_TRANSFER__STAGE_ARRIVE));
    assert_true(number("opinion(ann, p1)") == 0);
}

/* Without a ticket, as when that has been forgotten. A refusal would wake the parcel at home. */
static void an_arrival_that_is_sent_again_is_not_refused(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    play("{move: ann, to_world: crypt}");
    AfRequest *arrival = transferring(world, AF_TRANSFER__STAGE_ARRIVE);
    arrival->transfer->passage = 7;
    for (int i = 0; i < 2; i++)
        assert_int_equal(run(world, "", arrival).kind_case, AF_REPLY__KIND_DONE);
    arrival->transfer->passage++;
    assert_int_equal(run(world, "", arrival).kind_case, AF_REPLY__KIND_ERROR);
}

static void an_erased_name_is_not_kept_in_a_refusal_of_its_own_batch(void **state)
{
    (void)state;
    apply("{}");
    AfRequest *batch = publishing("[{remove: zorblax}, {erase: zorblax}]");
    batch->ticket = AF_NEW(&arena, ticket);
    batch->ticket->number = 1;
    assert_int_equal(run(world, "game", batch).published->n_refusals, 1);
    shelf store = {0};
    shelf_cut(&store, world, true);
    assert_true(shelf_holds(&store, "unknown character") && !shelf_holds(&store, "zorblax"));
}

static void the_id_of_an_erased_actors_deed_is_no_strangers(void **state)
{
    (void)state;
    begin_village("{}");
    play("[{act: steal, by: p1, to: ann, hidden: true, id: theft}, {erase: p1}]");
    AfRequest *another = publishing("{act: steal, by: p2, to: ann, id: theft}");
    assert_int_equal(run(world, "", another).published->n_refusals, 1);
}

static void a_misspelt_value_is_refused_whatever_was_refused_before_it(void **state)
{
    (void)state;
    apply("{acts: {steal: {breaks: property}}, characters: {extra: {count: 5000}}}");
    AfRequest *batch =
        publishing("[{remove: nobody, times: 5}, {spawn: wolf, values: {propertu: 1}}]");
    assert_int_equal(run(world, "", batch).published->applied, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_repeat_counts_for_its_share_of_the_one_before),
        TEST(deeds_that_merge_or_are_forgotten_count_as_those_that_stay_apart),
        TEST(a_crowd_that_is_remembered_leaves_an_opinion_exactly_as_it_was),
        TEST(a_crowd_that_pushes_memories_out_leaves_the_opinion_close),
        TEST(a_renamed_character_keeps_its_traits_and_its_outputs),
        TEST(a_traveller_stays_out_of_a_group_that_it_has_left),
        TEST(an_arrival_that_is_sent_again_is_not_refused),
        TEST(an_erased_name_is_not_kept_in_a_refusal_of_its_own_batch),
        TEST(the_id_of_an_erased_actors_deed_is_no_strangers),
        TEST(a_misspelt_value_is_refused_whatever_was_refused_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
