/* Copies in random histories, and among restores and rewinds. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "tests/core/generator.h"
#include "tests/core/realm.h"

enum { COMMANDS = 120 };

static af_world *vault;
static uint64_t seed;

static AfRequest *transfer(AfTransfer__StageCase stage)
{
    AfRequest *request = request_of(AF_REQUEST__KIND_TRANSFER);
    request->transfer->stage_case = stage;
    return request;
}

static void succeed(af_world *target, const AfRequest *request)
{
    AfReply reply = run(target, "", request);
    if (reply.kind_case == AF_REPLY__KIND_ERROR)
        fail_msg("seed %" PRIu64 ": %s", seed, reply.error->message);
}

/* Takes whoever has left for the other world there, and returns the last arrival. */
static AfRequest *carry(af_world *from, af_world *to, const char *name)
{
    AfRequest *arrival = NULL;
    for (af_departure departure = {0}; af_world_next_departure(from, &departure);) {
        if (strcmp(departure.to_world, name) != 0)
            continue;
        arrival = transfer(AF_TRANSFER__STAGE_ARRIVE);
        af_departure_describe(from, &departure, arrival->transfer, &arena);
        arrival->transfer->passage = departure.number;
        arrival->transfer->arrive =
            (ProtobufCBinaryData){departure.parcel.size, (uint8_t *)departure.parcel.bytes};
        arrival = af_arena_clone(&arena, &arrival->base);
        succeed(to, arrival);
        AfRequest *release = transfer(AF_TRANSFER__STAGE_RELEASE);
        release->transfer->release = departure.number;
        succeed(from, release);
    }
    return arrival;
}

static void live(af_world *target, const char *pattern)
{
    for (int i = 0; i < COMMANDS; i++)
        run(target, "", publishing(generate(pattern)));
}

/* False if the history has left no ann to copy. */
static bool copy_ann(void)
{
    apply(generate("$world"));
    live(world, "[$step]");
    if (!exists("ann"))
        return false;
    AfRequest *instance = applying("{}");
    instance->apply->from = "test";
    instance->apply->without_cast = true;
    af_reader definition = af_world_definition(world);
    instance->inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
    vault = af_world_create("vault", (uint8_t[AF_HASH_KEY_BYTES]){1});
    succeed(vault, instance);
    play("{copy: ann, to_world: vault}");
    return carry(world, vault, "vault");
}

static AfRequest *end_vault(void)
{
    succeed(vault, transfer(AF_TRANSFER__STAGE_EVACUATE));
    AfRequest *report = carry(vault, world, "test");
    af_world_destroy(vault);
    return report;
}

static void for_each_copy(void (*check)(void))
{
    const char *seeds = getenv("AFFECT_SEEDS");
    size_t wanted = seeds ? strtoul(seeds, NULL, 10) : 16, copies = 0;
    for (seed = 0; copies < wanted; seed++) {
        assert_true(seed < 4 * wanted + 20); /* Enough histories must leave ann. */
        tear_down(NULL);
        set_up(NULL);
        seed_dice(seed);
        if (copy_ann()) {
            check();
            copies++;
        }
    }
}

static double number_in(af_world *target, const char *expression)
{
    return run(target, "", asking(expression)).answers->answers[0]->value->number;
}

static const char *portrait(void)
{
    const char *text = TEXT("%g", number("memories(ann)"));
    for (int player = 0; player < 10; player++)
        text = TEXT("%s %g %g", text, number(TEXT("opinion(ann, p%d)", player)),
                    number(TEXT("threat(ann, p%d)", player)));
    return text;
}

static void forget_and_report(void)
{
    const char *before = portrait();
    run(vault, "",
        publishing("[{apply: {characters: {ann: {memory: {capacity: 1}}}}}, {wait: 1h}]"));
    assert_non_null(end_vault());
    assert_string_equal(portrait(), before);
}

static void nothing_that_she_knew_is_doubled(void **state)
{
    (void)state;
    for_each_copy(forget_and_report);
}

static void act_and_report(void)
{
    static const char *const opinion = "opinion(ann, stranger)";
    live(vault, "[{act: $act, by: stranger, to: ann, intensity: 0.0$digit}]");
    double expected = number_in(vault, opinion);
    end_vault();
    if (fabs(number(opinion) - expected) > 0.02)
        fail_msg("seed %" PRIu64 ": %g, and not %g", seed, number(opinion), expected);
}

static void she_comes_to_think_as_her_copy_did_of_someone_new(void **state)
{
    (void)state;
    for_each_copy(act_and_report);
}

static void live_apart_and_report_twice(void)
{
    live(vault, "[$step]");
    live(world, "[$step]");
    AfRequest *report = end_vault();
    const char *digest = digest_of(world);
    if (report)
        succeed(world, report);
    assert_string_equal(digest_of(world), digest);
    live(world, "[$step]");
}

static void a_report_counts_once_whatever_has_happened_in_both_worlds(void **state)
{
    (void)state;
    for_each_copy(live_apart_and_report_twice);
}

#define THANKS "{act: thank, by: p1, to: giver, with: %s}"

/* -1 if she is not there. */
static double memories(place at)
{
    const AfAnswer *answer = run(realm[at], "", asking("memories(giver)")).answers->answers[0];
    return answer->kind_case == AF_ANSWER__KIND_VALUE ? answer->value->number : -1;
}

/* Both worlds have her in their definitions, and she has one memory at home. */
static void cast_giver(place dungeon)
{
    happen(TOWN, TEXT("[{apply: {characters: {giver: {}}}}, " THANKS "]", "bread"));
    happen(dungeon, "{apply: {characters: {giver: {}}}}");
}

static void copy_giver(place dungeon)
{
    happen(TOWN, TEXT("{copy: giver, to_world: %s}", place_names[dungeon]));
    happen(dungeon, TEXT(THANKS, place_names[dungeon]));
}

static void a_rewind_of_home_keeps_its_copies_out_and_takes_no_report_again(void **state)
{
    (void)state;
    cast_giver(CRYPT);
    af_reader before = save_of(TOWN);
    assert_true(attempt(TOWN, "{copy: giver, to_world: crypt}"));
    af_reader sending = save_of(TOWN);
    carry_all();
    happen(CRYPT, TEXT(THANKS, "rose"));
    af_reader dungeon = save_of(CRYPT);
    assert_int_equal(restore(TOWN, before)->characters, 1);
    assert_true(memories(TOWN) == 1 && memories(CRYPT) == 2);
    drop(CRYPT);
    assert_true(memories(TOWN) == 2);

    assert_int_equal(restore(TOWN, sending)->characters, 1);
    restore(CRYPT, dungeon);
    carry_all();
    assert_true(memories(TOWN) == 1 && memories(CRYPT) == 2);
    drop(CRYPT);
    assert_true(memories(TOWN) == 1);
    assert_int_equal(af_world_summary(realm[TOWN]).characters, 1);
}

static void a_rewind_of_the_instance_keeps_the_copy_a_copy(void **state)
{
    (void)state;
    cast_giver(CRYPT);
    af_reader empty = save_of(CRYPT);
    copy_giver(CRYPT);
    af_reader visited = save_of(CRYPT);
    restore(CRYPT, empty);
    assert_true(memories(CRYPT) == 2);
    happen(CRYPT, TEXT("[" THANKS ", {remove: giver}]", "exploit"));
    restore(CRYPT, visited);
    assert_false(attempt(CRYPT, "{move: giver, to_world: port}"));
    drop(CRYPT);
    assert_true(memories(TOWN) == 2);
    assert_int_equal(af_world_summary(realm[TOWN]).characters, 1);
}

static void an_instance_that_was_lost_and_is_restored_reports_once(void **state)
{
    (void)state;
    cast_giver(CAVE);
    copy_giver(CAVE);
    af_reader save = save_of(CAVE);
    af_world_destroy(realm[CAVE]);
    realm[CAVE] = NULL;
    const char *digest = NULL;
    for (int i = 0; i < 2; i++) {
        restore(CAVE, save);
        drop(CAVE);
        assert_true(memories(TOWN) == 2);
        digest = digest ? digest : digest_of(realm[TOWN]);
        assert_string_equal(digest_of(realm[TOWN]), digest);
    }
}

static void a_restored_home_does_not_take_a_copy_for_a_traveller(void **state)
{
    (void)state;
    cast_giver(CRYPT);
    copy_giver(CRYPT);
    af_reader save = save_of(TOWN);
    drop(TOWN);
    assert_int_equal(restore(TOWN, save)->n_stayed_away, 0);
    happen(TOWN, "[{remove: giver}, {rename: giver, to: another}]"); /* Refused if she is away. */
    drop(TOWN);
    restore(TOWN, save);
    drop(CRYPT);
    assert_true(memories(TOWN) == 2);
}

static void a_report_that_waits_outlasts_a_rewind(void **state)
{
    (void)state;
    cast_giver(CRYPT);
    af_reader before = save_of(TOWN);
    copy_giver(CRYPT);
    happen(TOWN, "{move: giver, to_world: cave}");
    drop(CRYPT);
    af_reader waiting = save_of(TOWN);
    restore(TOWN, before);
    drop(CAVE);
    assert_true(memories(TOWN) == 2);
    const double opinion = number_in(realm[TOWN], "opinion(giver, p1)");
    restore(TOWN, waiting);
    happen(TOWN, "{move: giver, to_world: port}");
    happen(PORT, "{move: giver, to_world: town}");
    assert_true(number_in(realm[TOWN], "opinion(giver, p1)") == opinion);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nothing_that_she_knew_is_doubled),
        TEST(she_comes_to_think_as_her_copy_did_of_someone_new),
        TEST(a_report_counts_once_whatever_has_happened_in_both_worlds),
        REALM_TEST(a_rewind_of_home_keeps_its_copies_out_and_takes_no_report_again),
        REALM_TEST(a_rewind_of_the_instance_keeps_the_copy_a_copy),
        REALM_TEST(an_instance_that_was_lost_and_is_restored_reports_once),
        REALM_TEST(a_restored_home_does_not_take_a_copy_for_a_traveller),
        REALM_TEST(a_report_that_waits_outlasts_a_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
