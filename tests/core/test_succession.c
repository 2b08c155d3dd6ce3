/* Restores and rewinds among worlds whose characters travel. */
#include <inttypes.h>
#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/world/absences.h"
#include "core/world/people/labels.h"
#include "core/world/travel/guests.h"
#include "core/world/world.h"
#include "tests/core/realm.h"

#define INSULT(who) "{act: insult, by: p1, to: " who "}"

/* Such as "town:dog crypt:cat". */
static const char *census(void)
{
    const char *text = "";
    for (place at = 0; at < PLACES; at++) {
        const AfListing *all =
            realm[at] ? run(realm[at], "", request_of(AF_REQUEST__KIND_LIST)).listing : NULL;
        for (size_t i = 0; all && i < all->n_characters; i++)
            text = TEXT("%s%s%s:%s", text, *text ? " " : "", place_names[at],
                        all->characters[i]->name);
    }
    return text;
}

static af_name name_in(place at, const char *who)
{
    return af_name_find(&realm[at]->names, who);
}

static double memories(place at, const char *who)
{
    af_world *own = world;
    world = realm[at];
    double count = number(TEXT("memories(%s)", who));
    world = own;
    return count;
}

static void who_has_left_since_stays_away_and_can_come_home(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}, {spawn: hen}]");
    af_reader save = save_of(TOWN);
    happen(TOWN, "[{move: cat, to_world: cave}, {move: dog, to_world: crypt}, {spawn: fox}]");
    const AfRestored *report = restore(TOWN, save);
    carry_all();
    assert_string_equal(census(), "town:hen crypt:dog cave:cat");
    assert_int_equal(report->characters, 1);
    assert_int_equal(report->n_stayed_away, 2);
    assert_string_equal(report->stayed_away[1], "dog");
    assert_true(af_is_away(realm[TOWN], name_in(TOWN, "cat")));
    assert_true(af_is_expected(realm[TOWN], name_in(TOWN, "dog")));
    drop(CRYPT);
    drop(CAVE);
    assert_string_equal(census(), "town:cat town:dog town:hen");
}

static void who_has_come_since_is_as_it_is_now_and_who_is_in_both_as_it_was(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}, {move: cat, to_world: cave}]");
    happen(PORT, "{spawn: gull}");
    af_reader save = save_of(TOWN);
    happen(PORT, "[" INSULT("gull") ", {move: gull, to_world: town}]");
    happen(TOWN, "{move: dog, to_world: cave}");
    happen(CAVE, "[" INSULT("cat") ", " INSULT("dog") "]");
    drop(CAVE);
    happen(TOWN, "{wait: 1h}");
    const AfRestored *report = restore(TOWN, save);
    assert_string_equal(census(), "town:cat town:dog town:gull");
    assert_true(memories(TOWN, "cat") == 1 && memories(TOWN, "gull") == 1);
    assert_true(memories(TOWN, "dog") == 0);
    assert_int_equal(report->n_stayed_here, 2);
    assert_int_equal(report->replaced_ms, AF_HOUR_MS);
    assert_int_equal(report->time_ms, 0);
}

static void a_guest_who_went_home_stays_there_and_one_who_was_removed_lives_again(void **state)
{
    (void)state;
    for (place at = PORT; at < PLACES; at++) {
        happen(TOWN, TEXT("[{spawn: cat}, {spawn: dog}, {move: cat, to_world: %s},"
                          " {move: dog, to_world: %s}]",
                          place_names[at], place_names[at]));
        af_reader save = save_of(at);
        happen(at, "[{move: cat, to_world: town}, {remove: dog}]");
        const char *digest = digest_of(realm[at]);
        af_reader later = save_of(at);
        restore(at, save);
        assert_string_equal(census(), TEXT("town:cat %s:dog", place_names[at]));
        restore(at, later);
        assert_string_equal(digest_of(realm[at]), digest);
        restore(at, save);
        if (at == PORT)
            happen(at, "{move: dog, to_world: town}");
        drop(at);
        assert_string_equal(census(), "town:cat town:dog");
        happen(TOWN, "[{remove: cat}, {remove: dog}]");
    }
}

static void who_ended_in_a_dungeon_lives_again_unless_it_went_on(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}, {spawn: hen}, {move: hen, to_world: cave}]");
    af_reader save = save_of(TOWN);
    happen(TOWN, "[{move: cat, to_world: crypt}, {move: dog, to_world: crypt}]");
    happen(CRYPT, "[{move: cat, to_world: port}, {remove: dog}]");
    happen(CAVE, "{remove: hen}");
    drop(CRYPT);
    drop(CAVE);
    restore(TOWN, save);
    assert_string_equal(census(), "town:dog town:hen port:cat");
}

static void a_namesake_is_not_taken_for_a_traveller(void **state)
{
    (void)state;
    happen(TOWN, "{spawn: dog}");
    af_reader first = save_of(TOWN);
    happen(TOWN, "{move: dog, to_world: crypt}");
    happen(TOWN, "[{spawn: dog}, " INSULT("dog") "]");
    af_reader second = save_of(TOWN);
    restore(TOWN, first);
    assert_string_equal(census(), "crypt:dog");
    restore(TOWN, second);
    assert_string_equal(census(), "town:dog crypt:dog");
    drop(CRYPT);
    restore(TOWN, second);
    assert_string_equal(census(), "town:dog town:dog-2");
    restore(TOWN, first);
    assert_string_equal(census(), "town:dog");
    assert_true(memories(TOWN, "dog") == 0);
}

static void a_rename_is_undone_and_hides_no_departure(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}]");
    af_reader save = save_of(TOWN);
    happen(TOWN, "[{rename: cat, to: tom}, {rename: dog, to: rex}, {move: rex, to_world: port}]");
    af_reader later = save_of(TOWN);
    restore(TOWN, save);
    assert_string_equal(census(), "town:cat port:rex");
    restore(TOWN, later);
    assert_string_equal(census(), "town:tom port:rex");
}

static void a_newer_save_replaces_a_world_that_came_from_an_older_one(void **state)
{
    (void)state;
    happen(TOWN, "{spawn: dog}");
    af_reader older = save_of(TOWN);
    happen(TOWN, "[{rename: dog, to: rex}, {move: rex, to_world: cave}]");
    drop(CAVE);
    af_reader newer = save_of(TOWN);
    drop(TOWN);
    restore(TOWN, older);
    restore(TOWN, newer);
    assert_string_equal(census(), "town:rex");
    restore(TOWN, older);
    assert_string_equal(census(), "town:dog");
}

static void a_newcomer_gets_a_number_if_a_group_had_its_name(void **state)
{
    (void)state;
    run(realm[TOWN], "", applying("{clock: manual, groups: {dog: {}}}"));
    af_reader save = save_of(TOWN);
    run(realm[TOWN], "", applying("{clock: manual}"));
    happen(PORT, "[{spawn: dog}, {move: dog, to_world: town}]");
    restore(TOWN, save);
    assert_string_equal(census(), "town:dog-2");
}

static void another_worlds_save_brings_no_travel_and_takes_on_being_saved(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {move: cat, to_world: crypt}]");
    happen(CRYPT, "[{spawn: rat}, {move: rat, to_world: cave}]");
    af_reader save = save_of(CRYPT);
    drop(PORT);
    restore(PORT, save);
    assert_string_equal(census(), "port:cat port:rat crypt:cat cave:rat");
    assert_false(af_world_has_visitors(realm[PORT]));
    assert_int_equal(af_world_summary(realm[PORT]).header.created_wall_ms, wall_ms);

    happen(CAVE, "{move: rat, to_world: crypt}");
    restore(CAVE, save);
    assert_string_equal(census(), "port:cat port:rat crypt:cat crypt:rat cave:cat cave:rat");
    assert_false(af_world_has_visitors(realm[CAVE]));
    af_world *copy = opened(save_of(CAVE), "cave");
    assert_false(af_world_summary(copy).saved);
    af_world_destroy(copy);
}

static void a_dropped_world_finds_its_own_and_they_come_home(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}, {spawn: hen}, {spawn: owl}]");
    attempt(TOWN, "{move: owl, to_world: nowhere}");
    af_reader save = save_of(TOWN);
    happen(TOWN, "[{move: cat, to_world: cave}, {move: dog, to_world: crypt}]");
    uint64_t position = af_world_summary(realm[TOWN]).header.position;
    drop(TOWN);
    const AfRestored *report = restore(TOWN, save);
    assert_true(report->created && report->n_stayed_away == 2);
    assert_true(af_is_away(realm[TOWN], name_in(TOWN, "cat")));
    assert_true(af_is_expected(realm[TOWN], name_in(TOWN, "dog")));
    assert_true(report->command + 2 >= position); /* The releases left no stamps. */
    happen(TOWN, "[{move: hen, to_world: cave}, {move: owl, to_world: crypt}]");
    assert_string_equal(census(), "crypt:dog crypt:owl cave:cat cave:hen");
    drop(CRYPT);
    drop(CAVE);
    assert_string_equal(census(), "town:cat town:dog town:hen town:owl");
}

static void a_dropped_dungeon_keeps_only_guests_who_are_not_at_home(void **state)
{
    (void)state;
    happen(TOWN, "[{spawn: cat}, {spawn: dog}, {move: cat, to_world: crypt},"
                 " {move: dog, to_world: crypt}]");
    af_reader save = save_of(CRYPT);
    drop(CRYPT);
    happen(TOWN, "{remove: dog}");
    restore(CRYPT, save);
    assert_string_equal(census(), "town:cat crypt:dog");
    drop(CRYPT); /* The town does not expect it, so a save cannot send it there. */
    assert_string_equal(census(), "town:cat");
}

static void worlds_that_are_all_restored_have_each_traveller_once(void **state)
{
    (void)state;
    happen(TOWN, "{spawn: dog}");
    af_reader before = save_of(TOWN);
    happen(TOWN, "{move: dog, to_world: crypt}");
    af_reader after = save_of(TOWN), crypt = save_of(CRYPT);
    const struct {
        place first, second;
        af_reader town;
        const char *census, *at_the_end;
    } cases[] = {{TOWN, CRYPT, after, "crypt:dog", "town:dog"},
                 {TOWN, CRYPT, before, "town:dog", "town:dog"},
                 {CRYPT, TOWN, before, "crypt:dog", ""}};
    drop(CRYPT);
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        drop(TOWN);
        restore(cases[i].first, cases[i].first == TOWN ? cases[i].town : crypt);
        restore(cases[i].second, cases[i].second == TOWN ? cases[i].town : crypt);
        assert_string_equal(census(), cases[i].census);
        drop(CRYPT);
        assert_string_equal(census(), cases[i].at_the_end);
    }
}

static void names_are_born_after_the_last_snapshot_and_the_clock_goes_on(void **state)
{
    (void)state;
    run(realm[TOWN], "", applying("{clock: realtime, characters: {ann: {}}}"));
    realm[TOWN]->header.halted = true;
    af_reader save = save_of(TOWN);
    int64_t saved_ms = realm[TOWN]->header.now_ms;
    wall_ms += AF_HOUR_MS;
    for (int i = 0; i < 3; i++)
        save_of(TOWN);
    af_header before = realm[TOWN]->header;
    restore(TOWN, save);
    const af_header *after = &realm[TOWN]->header;
    assert_int_equal(after->position, before.position + 1);
    assert_true(af_name_at(&realm[TOWN]->names, name_in(TOWN, "ann"))->born == after->snapshots);
    assert_true(after->snapshots > before.snapshots + 1);
    assert_int_equal(af_clock_read(after, wall_ms + 5), saved_ms + 5);
}

/* In the random histories each character has a number as its label, and sets are bits. */
enum { NUMBERS = 64, STEPS = 120, SAVES_MAX = STEPS };
#define BIT(number) (UINT64_C(1) << (number))

typedef struct {
    place at;
    af_reader bytes;
    uint64_t characters, ended;
} kept_save;

typedef struct {
    bool has_drops; /* Then no name is used twice: a dropped world has forgotten who had it. */
    uint64_t seed, moved;
    uint64_t removed; /* By the game or by a restore. */
    uint64_t doubted; /* The book cannot tell about these: see restore_some. */
    unsigned count;
    kept_save saves[SAVES_MAX];
    size_t n_saves;
    AfRequest *last[PLACES];
} tale;

static uint64_t bit_of(place at, af_name who)
{
    return BIT(strtoul(af_label(realm[at], who) + 1, NULL, 10));
}

static uint64_t parcel_bit(place at, af_name who)
{
    const af_buffer *parcel = &af_absence_at(realm[at], who)->parcel;
    const AfProfile *keys = af_parcel_keys((af_reader){parcel->bytes, parcel->size}, &arena);
    return keys ? BIT(strtoul(keys->label + 1, NULL, 10)) : 0;
}

static uint64_t characters_in(place at, uint64_t *twice, uint64_t seen)
{
    for (af_name who = 0; realm[at] && (who = af_table_next(&realm[at]->characters, who));) {
        *twice |= seen & bit_of(at, who);
        seen |= bit_of(at, who);
    }
    return seen;
}

static uint64_t everyone(uint64_t *twice)
{
    uint64_t seen = 0;
    for (place at = 0; at < PLACES; at++)
        seen = characters_in(at, twice, seen);
    return seen;
}

/* With those who are on their way, but not the frozen copies of those who have ended. */
static uint64_t living(const tale *t)
{
    uint64_t seen = everyone(&(uint64_t){0});
    for (place at = 0; at < PLACES; at++)
        for (af_name who = 0; realm[at] && (who = af_table_next(&realm[at]->absences, who));)
            seen |= parcel_bit(at, who) & ~t->removed;
    return seen;
}

static void expect_none(const tale *t, uint64_t set, const char *what)
{
    if (set)
        fail_msg("seed %" PRIu64 ": number %d %s", t->seed, __builtin_ctzll(set), what);
}

static void check_each_is_once(const tale *t)
{
    uint64_t twice = 0, before = living(t);
    carry_all();
    expect_none(t, before & ~everyone(&twice) & ~t->doubted, "is lost on its way");
    expect_none(t, twice & ~t->doubted, "exists twice");
}

static void check_resend(const tale *t, place at)
{
    uint64_t position = realm[at]->header.position;
    assert_true(!t->last[at] || run(realm[at], "game", t->last[at]).published->repeated);
    assert_int_equal(realm[at]->header.position, position);
}

static uint64_t present_in(place at)
{
    return characters_in(at, &(uint64_t){0}, 0);
}

static void restore_some(tale *t)
{
    const kept_save *save = &t->saves[roll(t->n_saves)];
    uint64_t before = living(t), were_here = present_in(save->at);
    bool replaces = realm[save->at];
    restore(save->at, save->bytes);
    uint64_t are_here = present_in(save->at);
    if (!replaces) /* The world that has removed one can still bring it back too. */
        t->doubted |= t->removed & are_here;
    else if (t->removed & ~t->moved & are_here) /* One without a serial passes for the next. */
        t->doubted |= were_here & ~are_here & t->moved;
    t->moved &= ~are_here | were_here; /* One may live again as it was before it travelled. */
    t->removed = (t->removed | (were_here & save->ended)) & ~are_here;
    uint64_t after = living(t), owed = replaces
                                           ? before & (save->characters | (t->moved & ~save->ended))
                                           : save->characters & ~t->removed;
    expect_none(t, owed & ~after & ~t->doubted, "is lost");
    t->removed |= before & ~after;
    check_resend(t, save->at);
}

static const char *some_name(const tale *t)
{
    static unsigned fresh;
    return TEXT("n%u", t->has_drops ? fresh++ : roll(4));
}

/* Two of one name who pass each other are taken for one by a move, with or without a restore. */
static bool may_move(place at, af_name who, place to)
{
    const char *name = af_text(realm[at], who);
    for (place other = 0; other < PLACES; other++)
        if (realm[other] && af_is_away(realm[other], name_in(other, name)) &&
            parcel_bit(other, name_in(other, name)) != bit_of(at, who))
            return false;
    return realm[to] &&
           af_world_admits(realm[to], name, &(AfTransfer){.from_world = (char *)place_names[at]},
                           &(af_error){0});
}

static void touch_someone(tale *t, place at)
{
    af_ids all = {0};
    AF_EACH_ID (who, &realm[at]->characters)
        AF_PUSH(&all) = who;
    af_sort_by_text(realm[at], &all);
    af_name who = all.count ? all.items[roll(all.count)] : 0;
    free(all.items);
    if (!who)
        return;
    const char *name = af_text(realm[at], who);
    uint64_t bit = bit_of(at, who);
    uint32_t choice = roll(10);
    place to = (at + 1 + roll(PLACES - 1)) % PLACES;
    if (choice < 7 && may_move(at, who, to))
        t->moved |= attempt(at, TEXT("{move: %s, to_world: %s}", name, place_names[to])) ? bit : 0;
    else if (choice == 7)
        t->removed |= attempt(at, TEXT("{remove: %s}", name)) ? bit : 0;
    else if (choice == 8 && !t->has_drops)
        attempt(at, TEXT("{rename: %s, to: %s}", name, some_name(t)));
    else
        attempt(at, TEXT(INSULT("%s"), name));
}

static void take_step(tale *t, place at, uint32_t choice)
{
    if (choice < 3 && t->count < NUMBERS) {
        t->count += attempt(at, TEXT("{spawn: %s, label: N%u}", some_name(t), t->count));
    } else if (choice < 11) {
        touch_someone(t, at);
    } else if (choice < 13) {
        carry_from(at, roll(2) || at == CAVE); /* A crash would end the cave. */
    } else if (choice < 15) {
        t->saves[t->n_saves++] = (kept_save){at, save_of(at), present_in(at), t->removed};
    } else if (choice < 16) {
        t->last[at] = publishing("{wait: 1m}");
        t->last[at]->ticket = AF_NEW(&arena, ticket);
        t->last[at]->ticket->number = (uint64_t)++wall_ms;
        run(realm[at], "game", t->last[at]);
    } else if (choice < 19 || !t->has_drops) {
        check_each_is_once(t);
    } else {
        drop(at);
        t->last[at] = NULL;
    }
}

static void tell_tales(bool has_drops)
{
    const char *asked = getenv("AFFECT_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 60;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        close_realm(NULL);
        open_realm(NULL);
        seed_dice(seed);
        tale t = {.has_drops = has_drops, .seed = seed};
        for (int step = 0; step < STEPS; step++) {
            place at = roll(PLACES);
            if (t.n_saves && !roll(7))
                restore_some(&t);
            else if (realm[at])
                take_step(&t, at, roll(20));
        }
        check_each_is_once(&t);
    }
}

static void each_traveller_exists_once_among_rewinds_and_namesakes(void **state)
{
    (void)state;
    tell_tales(false);
}

static void each_traveller_exists_once_among_rewinds_and_drops(void **state)
{
    (void)state;
    tell_tales(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REALM_TEST(who_has_left_since_stays_away_and_can_come_home),
        REALM_TEST(who_has_come_since_is_as_it_is_now_and_who_is_in_both_as_it_was),
        REALM_TEST(a_guest_who_went_home_stays_there_and_one_who_was_removed_lives_again),
        REALM_TEST(who_ended_in_a_dungeon_lives_again_unless_it_went_on),
        REALM_TEST(a_namesake_is_not_taken_for_a_traveller),
        REALM_TEST(a_rename_is_undone_and_hides_no_departure),
        REALM_TEST(a_newer_save_replaces_a_world_that_came_from_an_older_one),
        REALM_TEST(a_newcomer_gets_a_number_if_a_group_had_its_name),
        REALM_TEST(another_worlds_save_brings_no_travel_and_takes_on_being_saved),
        REALM_TEST(a_dropped_world_finds_its_own_and_they_come_home),
        REALM_TEST(a_dropped_dungeon_keeps_only_guests_who_are_not_at_home),
        REALM_TEST(worlds_that_are_all_restored_have_each_traveller_once),
        REALM_TEST(names_are_born_after_the_last_snapshot_and_the_clock_goes_on),
        REALM_TEST(each_traveller_exists_once_among_rewinds_and_namesakes),
        REALM_TEST(each_traveller_exists_once_among_rewinds_and_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
