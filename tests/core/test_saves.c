#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "core/base/version.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/serials.h"
#include "core/world/world.h"
#include "tests/core/generator.h"
#include "tests/core/realm.h"

/* Where the parts of the label lie, in a save of "town". */
enum { FORMAT_AT = 8, RECORD_BYTES_AT = 28, RULES_AT = 44, CHECKSUM_AT = 52 };

static const char *refusal_of(af_reader save)
{
    af_error error;
    af_world *empty = new_world();
    bool loads = af_save_load(save, empty, &error);
    af_world_destroy(empty);
    return loads ? "it loads" : TEXT("%s", error.text);
}

static void expect_refusal(af_reader save, const char *part)
{
    if (!strstr(refusal_of(save), part))
        fail_msg("\"%s\" lacks \"%s\"", refusal_of(save), part);
}

static af_reader relabelled(af_reader save, size_t at, uint32_t value)
{
    uint8_t *bytes = af_arena_copy(&arena, save.bytes, save.size);
    memcpy(bytes + at, &value, sizeof value);
    memcpy(bytes + CHECKSUM_AT, &(uint64_t){XXH3_64bits(bytes, CHECKSUM_AT)}, sizeof(uint64_t));
    return (af_reader){bytes, save.size};
}

static void play_at_random(size_t batches, bool may_move)
{
    for (size_t i = 0; i < batches; i++) {
        const char *steps = generate("[$step]");
        wall_ms += roll(5000);
        if (may_move || !strstr(steps, "to_world:"))
            attempt(TOWN, steps);
    }
}

static void a_random_world_comes_back_with_its_digest(void **state)
{
    const char *asked = getenv("AFFECT_SEEDS");
    for (uint64_t seed = 1; seed <= (asked ? strtoull(asked, NULL, 10) : 12); seed++) {
        close_realm(state);
        open_realm(state);
        seed_dice(seed);
        run(realm[TOWN], "", applying(generate("$world")));
        play_at_random(80, true);
        af_world *copy = opened(save_of(TOWN), "town");
        assert_string_equal(digest_of(copy), digest_of(realm[TOWN]));
        af_world_destroy(copy);

        carry_all();
        const char *earlier = digest_of(realm[TOWN]);
        af_reader save = save_of(TOWN);
        play_at_random(40, false);
        const char *later = digest_of(realm[TOWN]);
        af_reader undoing = save_of(TOWN);
        assert_string_not_equal(earlier, later);
        restore(TOWN, save);
        assert_string_equal(digest_of(realm[TOWN]), earlier);
        restore(TOWN, undoing);
        assert_string_equal(digest_of(realm[TOWN]), later);
        drop(PORT);
        restore(PORT, save);
        assert_string_equal(digest_of(realm[PORT]), earlier);
    }
}

static void the_label_tells_of_the_save(void **state)
{
    (void)state;
    af_error error;
    af_save_label label;
    af_buffer records, save = {0};
    af_snapshot_begin(realm[PORT], true);
    assert_true(af_snapshot_take(realm[PORT], SIZE_MAX, &records));
    af_buffer_append(&save, "abc", 3);
    af_save_write((af_save_label){"port", 77, 0}, &(af_reader){records.bytes, records.size}, 1,
                  &save);
    af_reader written = {save.bytes + 3, save.size - 3};
    assert_memory_equal(written.bytes, "AFFSAVE\x1a\2\0\0\0\4\0\0\0port", 20);
    assert_true(af_save_read_label(written, &label, &arena, &error));
    assert_string_equal(label.world, "port");
    assert_int_equal(label.taken_wall_ms, 77);
    assert_int_equal(label.record_bytes, records.size);
    expect_refusal(written, "it loads");
    af_buffer_free(&records);
    af_buffer_free(&save);
}

static void every_cut_and_every_changed_byte_is_named(void **state)
{
    (void)state;
    af_reader save = save_of(TOWN);
    for (size_t size = 1; size < save.size; size++)
        expect_refusal((af_reader){save.bytes, size}, "is cut short");
    uint8_t *bytes = af_arena_copy(&arena, save.bytes, save.size);
    for (size_t at = 0; at < save.size; at++) {
        bytes[at] ^= 4;
        expect_refusal((af_reader){bytes, save.size}, at < FORMAT_AT       ? "is no save"
                                                      : at < FORMAT_AT + 4 ? "newer release"
                                                                           : "is damaged");
        bytes[at] ^= 4;
    }
}

static void other_files_and_newer_saves_are_named(void **state)
{
    (void)state;
    af_reader save = save_of(TOWN);
    expect_refusal((af_reader){0}, "it is empty");
    expect_refusal((af_reader){(const uint8_t *)"SQLite format 3\0\x10", 17}, "such as a backup");
    expect_refusal(relabelled(save, FORMAT_AT, 3),
                   "format 3, and this daemon knows up to format 2");
    expect_refusal(relabelled(save, RULES_AT, 99),
                   TEXT("rules 99, and this daemon knows up to rules %d", AF_RULES_VERSION));
    expect_refusal(relabelled(save, RULES_AT, 1), "it loads");
    expect_refusal(relabelled(save, RECORD_BYTES_AT, 10), "is no world");
    expect_refusal(relabelled(save, RECORD_BYTES_AT + 4, 1000), "is no world");
    uint8_t *longer = af_arena_alloc(&arena, save.size + 1);
    memcpy(longer, save.bytes, save.size);
    expect_refusal((af_reader){longer, save.size + 1}, "what follows it");
}

static void a_world_whose_ids_are_sparse_opens(void **state)
{
    (void)state;
    af_names *names = &realm[TOWN]->names;
    af_ids held = {0};
    for (int i = 0; i < 20000; i++)
        af_name_keep(names, &held, TEXT("n%d", i));
    happen(TOWN, "{spawn: last}");
    af_names_release(names, &held);
    expect_refusal(save_of(TOWN), "it loads");
}

static void what_no_engine_writes_is_refused(void **state)
{
    (void)state;
    happen(TOWN, "{spawn: ann}");
    af_name ann = af_name_find(&realm[TOWN]->names, "ann");
    af_note_put(realm[TOWN], ann, (af_note){AF_NOTE_GUEST, .traveller = {ann, {ann}}});
    realm[PORT]->header.position = UINT64_MAX;
    af_note_put_under(realm[CRYPT], "\xc3", (af_note){.kind = AF_NOTE_AWAY});
    for (place at = TOWN; at <= CRYPT; at++)
        expect_refusal(save_of(at), "is no world");
}

static void a_crafted_clock_does_not_race_ahead(void **state)
{
    (void)state;
    realm[TOWN]->header.anchor_ms = AF_TIME_MS_MAX;
    realm[TOWN]->header.wall_ms = AF_TIME_MS_MAX;
    drop(PORT);
    restore(PORT, save_of(TOWN));
    assert_int_equal(af_clock_read(&realm[PORT]->header, wall_ms), 0);
    assert_true(realm[PORT]->header.wall_ms <= wall_ms);
}

static void a_crafted_guest_reaches_no_world_by_way_of_one_that_is_gone(void **state)
{
    (void)state;
    static const unsigned flags[] = {0, AF_GUEST_FROZEN, AF_GUEST_STAND_IN};
    happen(CRYPT, "{spawn: spy}");
    for (size_t i = 0; i < AF_COUNT(flags); i++) {
        af_names *names = &realm[CRYPT]->names;
        af_ids held = {0};
        af_note guest = {AF_NOTE_GUEST, .guest_flags = flags[i],
                         .traveller = {af_name_find(names, "spy"),
                                       {af_name_keep(names, &held, "nowhere"),
                                        af_name_keep(names, &held, "town")}}};
        af_book_put(realm[CRYPT], guest);
        af_reader save = save_of(CRYPT);
        af_book_remove(realm[CRYPT], guest.traveller.who, AF_NOTE_GUEST);
        af_names_release(names, &held);
        drop(CRYPT);
        restore(CRYPT, save);
        drop(CRYPT);
        assert_int_equal(af_world_summary(realm[TOWN]).characters, 0);
        restore(CRYPT, save);
    }
}

/* tests/e2e/make_save_sample.py made it, and printed this digest. */
static void a_save_of_format_2_opens_as_it_was(void **state)
{
    (void)state;
    static uint8_t bytes[1 << 14];
    FILE *file = fopen(SAMPLE_SAVE, "rb");
    assert_non_null(file);
    af_reader save = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    af_world_destroy(world);
    world = opened(save, "w");
    assert_string_equal(digest_of(world), "adf0718505c8a5acbc90ef531423164d");
    assert_true(number("knows(miller, theft) and grain == 3 and joy(sailor) > 0") == 1);
    assert_int_equal(af_serial_of(world, af_name_find(&world->names, "guard")),
                     af_serial_first(world, "guard"));
    AfRequest *resend = publishing("{wait: 1s}");
    resend->ticket = AF_NEW(&arena, ticket);
    resend->ticket->number = 1;
    assert_true(run(world, "game", resend).published->repeated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REALM_TEST(a_random_world_comes_back_with_its_digest),
        REALM_TEST(the_label_tells_of_the_save),
        REALM_TEST(every_cut_and_every_changed_byte_is_named),
        REALM_TEST(other_files_and_newer_saves_are_named),
        REALM_TEST(a_world_whose_ids_are_sparse_opens),
        REALM_TEST(what_no_engine_writes_is_refused),
        REALM_TEST(a_crafted_clock_does_not_race_ahead),
        REALM_TEST(a_crafted_guest_reaches_no_world_by_way_of_one_that_is_gone),
        REALM_TEST(a_save_of_format_2_opens_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
