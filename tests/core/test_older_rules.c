/* A command that older rules acknowledged is replayed, whatever the present ones remember. */
#include <string.h>

#include "storage/base/replay.h"
#include "tests/core/fixture.h"

static af_replay replay;

static void begin_village(void)
{
    af_replay_free(&replay);
    replay = (af_replay){0};
    apply("{clock: manual, acts: {steal: {effect: -0.8}, gift: {effect: 0.3}},"
          " characters: {ann: {}, bob: {}}}");
    play("[{act: steal, by: p1, to: ann, id: first}]");
}

/* As the world's next command, which those rules applied whole. */
static bool replays(unsigned rules, const char *steps)
{
    AfReply answer = AF_REPLY__INIT;
    answer.kind_case = AF_REPLY__KIND_PUBLISHED;
    answer.published = AF_NEW(&arena, published);
    af_buffer request = {0}, packed = {0};
    af_buffer_pack(&request, &publishing(steps)->base);
    af_buffer_pack(&packed, &answer.base);
    af_command command = {.rules = rules,
                          .position = af_world_summary(world).header.position + 1,
                          .wall_ms = wall_ms,
                          .request = {request.bytes, request.size},
                          .answer = {packed.bytes, packed.size}};
    bool ok = af_replay_command(&replay, world, "test", &command, &(af_error){0});
    af_buffer_free(&request);
    af_buffer_free(&packed);
    return ok;
}

static void a_deed_takes_its_id_and_the_earlier_one_is_still_remembered(void **state)
{
    (void)state;
    begin_village();
    assert_true(replays(1, "[{act: gift, by: p2, to: ann, id: first}]"));
    assert_true(number("opinion(ann, p2)") > 0);
    play("[{retract: first}]");
    assert_true(number("opinion(ann, p2)") == 0 && number("opinion(ann, p1)") < 0);
    assert_int_equal(replay.divergences.size, 0);
}

static void a_rename_takes_a_name_that_is_still_remembered(void **state)
{
    (void)state;
    begin_village();
    assert_true(replays(1, "[{act: gift, by: p2, to: ann}, {rename: p2, to: p1}]"));
    assert_true(number("opinion(ann, p1)") > 0 && number("opinion(ann, p2)") == 0);
    assert_int_equal(replay.divergences.size, 0);
}

static void an_event_about_a_forgotten_deed_does_nothing(void **state)
{
    (void)state;
    begin_village();
    const char *before = digest_of(world);
    assert_true(replays(1, "[{retract: old}, {reveal: old}, {tell: old, by: ann, to: bob}]"));
    assert_string_equal(digest_of(world), before);
    assert_int_equal(replay.divergences.size, 0);
}

static void what_is_still_refused_is_reported_and_is_fatal_only_under_the_same_rules(void **state)
{
    (void)state;
    begin_village();
    assert_true(replays(1, "[{spawn: ann}, {spawn: cat}]"));
    assert_true(exists("cat"));
    af_buffer log = {0};
    af_replay_report(&replay, &log);
    assert_non_null(strstr((char *)log.bytes, "1 event of command 3 of the world \"test\""));
    assert_null(strstr((char *)log.bytes, "none was dropped"));
    af_buffer_free(&log);
    assert_false(replays(AF_RULES_VERSION, "[{retract: old}]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_deed_takes_its_id_and_the_earlier_one_is_still_remembered),
        TEST(a_rename_takes_a_name_that_is_still_remembered),
        TEST(an_event_about_a_forgotten_deed_does_nothing),
        TEST(what_is_still_refused_is_reported_and_is_fatal_only_under_the_same_rules),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    af_replay_free(&replay);
    return failed;
}
