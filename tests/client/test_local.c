/* A client whose server is an engine of its own. */
#include <string.h>

#include "core/engine.h"
#include "proto/wire/frame.h"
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
    assert_false(await_reply(s, &s->first, 0)->fired->truth);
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

typedef struct {
    af_client *client;
    int replies;
} asker;

static void ask_again(void *context, const AfReply *reply)
{
    asker *a = context;
    AfDigest digest = AF_DIGEST__INIT;
    if (reply && reply->kind_case == AF_REPLY__KIND_ERROR)
        return;
    assert_true(++a->replies < 100);
    af_client_submit(a->client, &AF_REQUEST_OF(DIGEST, digest, &digest), ask_again, a,
                     &(af_error){0});
}

static void a_callback_that_always_asks_again_does_not_hold_up_a_save(void **state)
{
    static asker a;
    stage *s = *state;
    use_engine(s, 1000);
    a = (asker){s->client, 0};
    ask_again(&a, NULL);
    assert_non_null(af_client_save_all(s->client, &(size_t){0}, &s->arena, &s->error));
}

static void nothing_of_the_old_worlds_is_heard_after_a_load(void **state)
{
    stage *s = *state;
    size_t size;
    use_engine(s, 1);
    const void *saves = af_client_save_all(s->client, &size, &s->arena, &s->error);
    af_client_subscribe(s->client, NULL, collect, &s->first, &s->error);
    steal(s);
    assert_true(af_client_load_all(s->client, saves, size, &s->error));
    assert_true(await_reply(s, &s->first, s->first.replies.count)->update->starts_over);
}

static void submit_event(stage *s, char *world, AfEvent event)
{
    AfRequest request = one_tick(&s->arena);
    request.world = world;
    request.publish->events[0] = &event;
    assert_true(af_client_submit(s->client, &request, NULL, NULL, &s->error));
}

/* Its first snapshot takes many steps. */
static void subscribe_to_a_city(stage *s)
{
    assert_true(apply(s, "world: city\nclock: manual\ncharacters: {npc: {count: 20000}}"));
    AfRequest request = AF_REQUEST_OF(SUBSCRIBE, subscribe, AF_NEW(&s->arena, subscribe));
    request.world = "city";
    assert_true(af_client_submit(s->client, &request, collect, &s->second, &s->error));
}

static void a_busy_stream_does_not_put_off_the_end_of_another_world(void **state)
{
    stage *s = *state;
    use_engine(s, 0);
    subscribe_to_a_city(s);
    AfRequest cave = AF_REQUEST_OF(APPLY, apply, AF_NEW(&s->arena, apply));
    cave.world = "cave";
    cave.apply->from = "village";
    cave.apply->without_cast = true;
    AfDefinition *definition = cave.apply->definition = AF_NEW(&s->arena, definition);
    definition->has_expires_case = AF_DEFINITION__HAS_EXPIRES_EXPIRES_MS;
    definition->expires_ms = AF_HOUR_MS;
    assert_true(af_client_submit(s->client, &cave, NULL, NULL, &s->error));
    AfEvent move = AF_EVENT__INIT, day = tick();
    move.kind_case = AF_EVENT__KIND_MOVE;
    move.move = AF_NEW(&s->arena, move);
    move.move->who = "ann";
    move.move->to_world = "cave";
    submit_event(s, "village", move);
    day.wait_ms = AF_DAY_MS;
    submit_event(s, "cave", day);
    assert_non_null(af_client_eval(s->client, "joy(ann)", &s->arena, &s->error));
}

static void a_busy_stream_does_not_hold_up_those_of_another_world(void **state)
{
    stage *s = *state;
    use_engine(s, 1);
    subscribe_to_a_city(s);
    AfRequest request = AF_REQUEST_OF(APPLY, apply, AF_NEW(&s->arena, apply));
    request.world = "copy";
    request.apply->from = "village";
    request.apply->with_state = true;
    assert_true(af_client_submit(s->client, &request, NULL, NULL, &s->error));
    request = AF_REQUEST_OF(SUBSCRIBE, subscribe, AF_NEW(&s->arena, subscribe));
    request.world = "copy";
    assert_true(af_client_submit(s->client, &request, collect, &s->first, &s->error));
    for (size_t i = 0; !await_reply(s, &s->first, i)->update->snapshot_end;)
        i++;
    AF_EACH (reply, &s->second.replies)
        assert_false((*reply)->update->snapshot_end);
}

/* The remaining tests set the engine's clock themselves. */

static void no_randomness(void *bytes, size_t size)
{
    memset(bytes, 0, size);
}

static void make_world(stage *s, af_local *local, int64_t wall_ms, uint64_t expires_ms)
{
    AfRequest request = AF_REQUEST_OF(APPLY, apply, AF_NEW(&s->arena, apply));
    AfDefinition *definition = request.apply->definition = AF_NEW(&s->arena, definition);
    definition->world = "cave";
    request.apply->allow_expiry = true;
    definition->has_expires_case = expires_ms ? AF_DEFINITION__HAS_EXPIRES_EXPIRES_MS : 0;
    definition->expires_ms = expires_ms;
    assert_non_null(af_local_call(local, wall_ms, &request, &s->arena, &s->error));
}

static uint64_t time_at(stage *s, af_local *local, int64_t wall_ms)
{
    AfRequest list = AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(&s->arena, list_worlds));
    return af_local_call(local, wall_ms, &list, &s->arena, &s->error)->worlds->worlds[0]->time_ms;
}

static void a_save_from_a_clock_that_was_ahead_stops_no_clock(void **state)
{
    stage *s = *state;
    af_local *ahead = af_local_create(no_randomness), *local = af_local_create(no_randomness);
    af_buffer save = {0};
    make_world(s, ahead, AF_YEAR_MS, 0);
    af_local_save(ahead, AF_YEAR_MS, &save);
    assert_true(af_local_load(local, 1000, (af_reader){save.bytes, save.size}, &s->error));
    assert_int_equal(time_at(s, local, 2000), 1000);

    AfRequest request = AF_REQUEST_OF(DROP_WORLD, drop_world, AF_NEW(&s->arena, drop_world));
    request.world = "cave";
    assert_non_null(af_local_call(local, 2000, &request, &s->arena, &s->error));
    make_world(s, local, 2000, 0);
    assert_int_equal(time_at(s, local, 3000), 1000);

    request = AF_REQUEST_OF(RESTORE, restore, AF_NEW(&s->arena, restore));
    request.restore->source_case = AF_RESTORE__SOURCE_DATA;
    request.restore->data = (ProtobufCBinaryData){save.size, save.bytes};
    request.restore->replace = true;
    assert_non_null(af_local_call(local, 3000, &request, &s->arena, &s->error));
    assert_int_equal(time_at(s, local, 4000), 1000);

    request = AF_REQUEST_OF(APPLY, apply, AF_NEW(&s->arena, apply));
    request.world = "a_fork"; /* The first in the list. */
    request.apply->from = "cave";
    request.apply->with_state = true;
    assert_non_null(af_local_call(local, 5000, &request, &s->arena, &s->error));
    assert_int_equal(time_at(s, local, 6000), 2000);
    af_buffer_free(&save);
    af_local_destroy(ahead);
    af_local_destroy(local);
}

static void a_request_may_find_that_the_only_world_has_expired(void **state)
{
    static const char expected[] = "unknown world \"cave\"";
    stage *s = *state;
    af_local *local = af_local_create(no_randomness);
    make_world(s, local, 1000, AF_HOUR_MS);
    AfRequest request = one_tick(&s->arena);
    request.id = 1;
    af_frame_append(af_local_input(local), &request.base);
    while (af_local_step(local, AF_DAY_MS, AF_UNLIMITED))
        continue;
    const af_buffer *output = af_local_output(local);
    assert_non_null(memmem(output->bytes, output->size, expected, strlen(expected)));
    af_local_destroy(local);
}

static void a_request_that_is_too_large_to_decode_fails(void **state)
{
    stage *s = *state;
    use_engine(s, 0);
    assert_true(af_client_subscribe(s->client, "ann", collect, &s->first, &s->error));
    AfPublish batch = AF_PUBLISH__INIT;
    AfEvent *empty = AF_NEW(&s->arena, event);
    empty->kind_case = AF_EVENT__KIND_ACT;
    empty->act = AF_NEW(&s->arena, deed);
    for (int i = 0; i < 200000; i++)
        AF_APPEND(&s->arena, &batch, events) = empty;
    assert_true(af_client_submit(s->client, &AF_REQUEST_OF(PUBLISH, publish, &batch), collect,
                                 &s->second, &s->error));
    assert_true(af_client_flush(s->client, 5000));
    assert_int_equal(await_reply(s, &s->second, 0)->error->code, AF_CODE_PROTOCOL);
    assert_float_equal(opinion(s), 0, 0);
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
        STAGE_TEST(a_callback_that_always_asks_again_does_not_hold_up_a_save),
        STAGE_TEST(nothing_of_the_old_worlds_is_heard_after_a_load),
        STAGE_TEST(a_busy_stream_does_not_put_off_the_end_of_another_world),
        STAGE_TEST(a_busy_stream_does_not_hold_up_those_of_another_world),
        STAGE_TEST(a_save_from_a_clock_that_was_ahead_stops_no_clock),
        STAGE_TEST(a_request_may_find_that_the_only_world_has_expired),
        STAGE_TEST(a_request_that_is_too_large_to_decode_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
