/* A client whose server is an engine of its own. */
#include <string.h>

#include "tests/client/stage.h"

#define VILLAGE                                                                                    \
    "world: village\nclock: manual\ninclude: standard_acts\ngroups: {folk: {}}\n"                  \
    "characters: {ann: {}, npc: {count: 300, groups: [folk]}}\n"

static bool apply(stage *s, const char *text)
{
    return af_client_apply_text(s->client, text, strlen(text), &s->error);
}

static void use_engine(stage *s, uint32_t budget_us)
{
    af_client_def def = stage_def(s);
    def.server = AF_SERVER_LOCAL;
    def.poll_budget_us = budget_us;
    use_client(s, &def);
    assert_true(apply(s, VILLAGE));
}

static float opinion(stage *s)
{
    float value;
    assert_true(af_client_opinion(s->client, "ann", "thief", &value, &s->error));
    return value;
}

static void steal(stage *s)
{
    assert_true(
        af_client_act(s->client, "steal", "thief", "ann", (const char *[]){"folk"}, 1, &s->error));
}

/* Returns how many polls it took. */
static int play_crime_wave(stage *s, const char **digest)
{
    AfEvent day = tick();
    day.wait_ms = AF_DAY_MS;
    for (int i = 0; i < 20; i++)
        steal(s);
    assert_true(af_client_queue(s->client, &day, &s->error));
    int polls = 0;
    for (; af_client_unanswered(s->client); polls++)
        af_client_poll(s->client, 0);
    AfRequest request = AF_REQUEST_OF(DIGEST, digest, AF_NEW(&s->arena, digest));
    *digest = af_client_call(s->client, &request, &s->arena, &s->error)->digest;
    return polls;
}

static void a_budget_spreads_the_work_over_polls_and_changes_no_result(void **state)
{
    stage *s = *state;
    const char *at_once, *in_pieces;
    use_engine(s, 0);
    assert_int_equal(play_crime_wave(s, &at_once), 1);
    use_engine(s, 1);
    assert_true(play_crime_wave(s, &in_pieces) >= 20);
    assert_string_equal(at_once, in_pieces);
}

static void loading_takes_every_world_back_and_starts_streams_over(void **state)
{
    stage *s = *state;
    size_t size;
    use_engine(s, 1000);
    steal(s);
    const void *saves = af_client_save_all(s->client, &size, &s->arena, &s->error);
    float after_one = opinion(s);
    assert_true(after_one < 0);
    assert_true(apply(s, "world: later\ncharacters: {bob: {}}"));
    AfRequest elsewhere = AF_REQUEST_OF(SUBSCRIBE, subscribe, AF_NEW(&s->arena, subscribe));
    elsewhere.world = "later";
    af_client_submit(s->client, &elsewhere, collect, &s->second, &s->error);
    steal(s);
    af_client_subscribe(s->client, "ann", collect, &s->first, &s->error);
    assert_true(await_reply(s, &s->first, 0)->update->snapshot);

    assert_false(af_client_load_all(s->client, saves, size - 1, &s->error));
    assert_non_null(strstr(s->error.text, "cut short"));
    assert_true(opinion(s) < after_one);

    assert_true(af_client_load_all(s->client, saves, size, &s->error));
    assert_true(opinion(s) == after_one);
    assert_true(await_reply(s, &s->first, 1)->update->snapshot);
    assert_int_equal(await_reply(s, &s->second, 1)->error->code, AF_CODE_NOT_FOUND);
}

static void a_mirror_keeps_each_pair_until_a_load_takes_it_away(void **state)
{
    stage *s = *state;
    size_t size;
    use_engine(s, 0);
    const void *saves = af_client_save_all(s->client, &size, &s->arena, &s->error);
    AfSubscribe everyone = AF_SUBSCRIBE__INIT;
    everyone.toward_anyone = true;
    af_mirror *mirror = af_mirror_open(s->client, &everyone, NULL, NULL, &s->error);
    steal(s);
    af_client_poll(s->client, 0);
    assert_true(af_mirror_is_live(mirror));
    assert_true(af_mirror_pair(mirror, "ann", "thief")->opinion < 0);
    assert_null(af_mirror_pair(mirror, "ann", "stranger"));

    assert_true(af_client_tag(s->client, "ann", AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error));
    af_client_poll(s->client, 0);
    assert_non_null(af_mirror_pair(mirror, "ann", "thief"));

    assert_true(af_client_load_all(s->client, saves, size, &s->error));
    af_client_poll(s->client, 0);
    assert_non_null(af_mirror_state(mirror, "ann"));
    assert_null(af_mirror_pair(mirror, "ann", "thief"));
    af_mirror_close(mirror);
}

static void a_real_clock_wakes_a_waiting_poll(void **state)
{
    stage *s = *state;
    use_engine(s, 1000);
    assert_int_equal(af_client_wait(s->client).timeout_ms, -1);
    steal(s);
    af_client_watch(s->client, "anger(ann) is none", collect, &s->first, &s->error);
    assert_true(af_client_flush(s->client, -1));
    size_t fired = s->first.replies.count;
    assert_true(apply(s, "world: village\nclock: realtime\ninclude: standard_acts\n"
                         "groups: {folk: {}}\n"
                         "characters: {ann: {}, npc: {count: 300, groups: [folk]}}\n"));
    AfEvent faster = AF_EVENT__INIT;
    faster.kind_case = AF_EVENT__KIND_CLOCK;
    faster.clock = AF_NEW(&s->arena, set_clock);
    faster.clock->has_scale_case = AF_SET_CLOCK__HAS_SCALE_SCALE;
    faster.clock->scale = AF_CLOCK_SCALE_MAX;
    assert_true(af_client_queue(s->client, &faster, &s->error));
    while (s->first.replies.count == fired)
        af_client_poll(s->client, -1);
    assert_true(af_client_eval(s->client, "anger(ann) is none", &s->arena, &s->error)->truth);
}

static void a_mistake_in_the_text_is_placed_and_changes_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"characters:\n  ann: {archetyp: x}", "line 2, column 9: "},
        {"characters:\n  ann: {archetype: x}", "line 2, column 20: "},
        {"cast: cast.csv", "affect export"},
        {"", "0 documents"}};
    stage *s = *state;
    for (int is_local = 0; is_local < 2; is_local++) {
        if (is_local)
            use_engine(s, 1000);
        for (size_t i = 0; i < AF_COUNT(cases); i++) {
            assert_false(apply(s, cases[i][0]));
            assert_non_null(strstr(s->error.text, cases[i][1]));
        }
        assert_non_null(af_client_eval(s->client, "joy(ann)", &s->arena, &s->error));
    }
}

static void a_daemons_client_cannot_save_all_worlds_at_once(void **state)
{
    stage *s = *state;
    assert_null(af_client_save_all(s->client, &(size_t){0}, &s->arena, &s->error));
    assert_non_null(strstr(s->error.text, "\"local\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_budget_spreads_the_work_over_polls_and_changes_no_result),
        STAGE_TEST(loading_takes_every_world_back_and_starts_streams_over),
        STAGE_TEST(a_mirror_keeps_each_pair_until_a_load_takes_it_away),
        STAGE_TEST(a_real_clock_wakes_a_waiting_poll),
        STAGE_TEST(a_mistake_in_the_text_is_placed_and_changes_nothing),
        STAGE_TEST(a_daemons_client_cannot_save_all_worlds_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
