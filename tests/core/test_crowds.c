/* Characters who meet many: what they forget, what they never do, and the room that it takes. */
#include <stdio.h>

#include "core/world/bonds.h"
#include "tests/core/fixture.h"

#define ACTS                                                                                       \
    "acts: {insult: {effect: -0.3}, kill: {effect: -1}, gift: {effect: 0.4}, nod: {effect: 0.1},"  \
    " sweet: {effect: 0.5, lasts: 1h}}"

static af_name named(const char *text)
{
    return af_name_find(&world->names, text);
}

static void the_memory_that_is_lightest_by_now_is_forgotten(void **state)
{
    (void)state;
    apply("{clock: manual, " ACTS ", characters: {ann: {memory: {capacity: 3}}}}");
    play(
        "[{act: nod, by: p0, to: ann}, {act: sweet, by: p1, to: ann}, {act: gift, by: p2, to: ann},"
        " {act: insult, by: p3, to: ann}]");
    assert_true(number("memories(ann, p0)") == 0 && number("memories(ann, p1)") == 1);
    play("[{wait: 1d}, {act: nod, by: p4, to: ann}]");
    assert_true(number("memories(ann, p1)") == 0 && number("memories(ann, p4)") == 1);
    assert_true(number("opinion(ann, p0)") > 0);
}

/* Enough bonds to lie in pages. They grow through many sizes, and then most of them go. */
static void bonds_that_are_moved_to_save_room_stay_whole(void **state)
{
    (void)state;
    enum { PLAYERS = 40, ROUNDS = 6 };
    apply("{clock: manual, " ACTS ", groups: {all: {}},"
          " characters: {c: {count: 1000, groups: [all]}}}");
    for (int round = 0; round < ROUNDS; round++)
        for (int player = 0; player < PLAYERS; player++)
            play(TEXT("{act: insult, by: p%d, to: v%d, seen_by: all}", player, round));
    assert_non_null(world->bond_heap.sizes);
    assert_in_range(world->workspace->pool.count, 0, 8);
    double opinion = number("opinion(c1, p1)");
    assert_true(opinion < 0);
    for (int player = 2; player < PLAYERS; player++)
        play(TEXT("{erase: p%d}", player));
    for (int who = 1; who <= 1000; who++)
        assert_true(number(TEXT("opinion(c%d, p1)", who)) == opinion &&
                    number(TEXT("memories(c%d)", who)) == 2 * ROUNDS);
}

/* Minds are full, so bonds grow, shrink and are shelved. */
static void pass_by(int deeds)
{
    while (deeds--)
        play(TEXT("{act: %s, by: p%u, to: v%u, seen_by: [c%u, c%u, c%u]}",
                  roll(2) ? "gift" : "insult", roll(400), roll(9), 1 + roll(200), 1 + roll(200),
                  1 + roll(200)));
}

static void a_snapshot_that_is_lent_while_deeds_go_on_shows_one_moment(void **state)
{
    (void)state;
    apply("{clock: manual, " ACTS ", characters: {c: {count: 200, memory: {capacity: 150}}}}");
    pass_by(5000);
    play("{spawn: latecomer}"); /* Its id lies beyond those of the players. */
    play("{act: gift, by: p1, to: latecomer}");
    pass_by(10000);
    assert_non_null(world->bond_heap.sizes);
    const char *digest = TEXT("%s", digest_of(world));
    AF_ARRAY(af_reader) pieces = {0};
    size_t lent = 0;
    af_snapshot_again(world);
    af_snapshot_begin(world, false);
    for (bool is_last = false; !is_last;) {
        af_snapshot_lend(world, 3000);
        lent += af_snapshot_has_loan(world);
        pass_by(100);
        if (!roll(8))
            play(TEXT("{erase: p%u}", roll(400)));
        af_buffer taken;
        is_last = af_snapshot_take(world, 30000, &taken);
        AF_PUSH(&pieces) = (af_reader){af_arena_copy(&arena, taken.bytes, taken.size), taken.size};
        af_buffer_free(&taken);
    }
    assert_true(lent > 10);
    af_world *loaded = new_world();
    assert_true(af_world_load_pieces(loaded, pieces.items, pieces.count));
    assert_string_equal(digest_of(loaded), digest);
    assert_string_not_equal(digest_of(world), digest);
    af_world_destroy(loaded);
    free(pieces.items);
}

/* The pool's capacity tells the most bonds that were ever unpacked at once. */
static void an_event_for_a_crowd_unpacks_one_mind_at_a_time(void **state)
{
    (void)state;
    static const char *const steps[] = {
        "{act: insult, by: p1, to: all}",
        "{act: gift, by: [p2, p3], to: ann, id: shared}",
        "{tell: shared, by: ann, to: all}",
        "{talk: ann, to: all}",
        "{die: bob}",
        "{meet: bob, to: all}",
        "{meet: p1, to: all}",
        "{recall: all, about: p1}",
        "{unmask: p2, as: p5}",
        "{pardon: p1}",
        "{retract: shared}",
        "{rename: p1, to: p6}",
        "{erase: p6}",
    };
    apply("{clock: manual, " ACTS ", groups: {all: {}},"
          " characters: {ann: {}, bob: {}, c: {count: 300, groups: [all]}}}");
    for (size_t i = 0; i < AF_COUNT(steps); i++) {
        play(steps[i]);
        if (world->workspace->pool.capacity > 64)
            fail_msg("%s took room for %zu bonds", steps[i], world->workspace->pool.capacity);
    }
}

static void acquaintances_are_listed_once_each_however_they_come_and_go(void **state)
{
    (void)state;
    enum { CAST = 30 };
    apply(TEXT("{clock: manual, " ACTS ", characters: {c: {count: %d}}}", CAST));
    bool knows[CAST] = {false};
    seed_dice(1);
    for (int i = 0; i < 2000; i++) {
        uint32_t who = roll(CAST);
        play(knows[who] ? TEXT("{retract: d%u}", who)
                        : TEXT("{act: gift, by: p1, to: c%u, id: d%u}", who + 1, who));
        knows[who] ^= true;
        af_ids listed = af_acquaintances_of(world, named("p1"));
        assert_int_equal(listed.count, af_acquaintance_count(world, named("p1")));
        for (uint32_t each = 0; each < CAST; each++) {
            size_t times = 0;
            AF_EACH (name, &listed)
                times += *name == named(TEXT("c%u", each + 1));
            assert_int_equal(times, knows[each]);
        }
        free(listed.items);
        af_arena_reset(&arena);
    }
}

/* Each stranger's gift outweighs the insult, so to drop the faintest would clear that name. */
static void past_its_limit_of_names_a_character_keeps_wrongs_and_what_is_grave(void **state)
{
    (void)state;
#ifdef __SANITIZE_ADDRESS__ /* Its realloc always copies, and a million names take minutes. */
    skip();
#endif
    apply("{clock: manual, " ACTS ", characters: {ann: {memory: {capacity: 0}}}}");
    play("[{act: insult, by: rude, to: ann, intensity: 0.1}, {act: gift, by: kind, to: ann},"
         " {act: kill, by: killer, to: bob, seen_by: ann}]");
    double of_rude = number("opinion(ann, rude)"), of_killer = number("opinion(ann, killer)");
    af_name ann = named("ann");
    af_trace gift = af_bond_find(world, ann, named("kind"))->traces[0];
    assert_true(of_rude < 0 && gift.evidence > -of_rude);
    /* Enough more for the shelf of those three to come round as the oldest. */
    for (uint32_t i = 0; i < AF_ACQUAINTANCES_MAX + 40000; i++) {
        AF_BOND_SCOPE(world);
        char text[16];
        snprintf(text, sizeof text, "s%u", i);
        af_name stranger = af_name_intern(&world->names, text);
        af_bond *bond = af_bond_open(world, ann, stranger);
        af_bond_add(world, ann, bond, &gift, NULL);
        af_bond_close(world, ann, bond);
        af_name_release(&world->names, stranger);
    }
    assert_int_equal(af_bonds_count(af_bonds_of(world, ann)), AF_ACQUAINTANCES_MAX);
    assert_true(number("opinion(ann, rude)") == of_rude);
    assert_true(number("opinion(ann, killer)") == of_killer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_memory_that_is_lightest_by_now_is_forgotten),
        TEST(bonds_that_are_moved_to_save_room_stay_whole),
        TEST(a_snapshot_that_is_lent_while_deeds_go_on_shows_one_moment),
        TEST(an_event_for_a_crowd_unpacks_one_mind_at_a_time),
        TEST(acquaintances_are_listed_once_each_however_they_come_and_go),
        TEST(past_its_limit_of_names_a_character_keeps_wrongs_and_what_is_grave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
