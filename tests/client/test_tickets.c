/* The tickets on the wire, when replies overtake each other. A daemon cannot be made to do that. */
#include "clients/c/queue.h"
#include "proto/wire/frame.h"
#include "tests/client/stage.h"

typedef struct {
    af_queue queue;
    af_lane *lane; /* The one under test. */
    af_unframer wire;
    af_arena arena;
} line;

static int setup(void **state)
{
    line *l = *state = af_copy(&(line){.queue = {.world = "", .bytes_max = SIZE_MAX}}, sizeof *l);
    af_lanes_init(&l->queue.lanes);
    l->lane = l->queue.lanes.common;
    return 0;
}

static int teardown(void **state)
{
    line *l = *state;
    AF_EACH_LANE (lane, &l->queue.lanes)
        af_queue_fail(&l->queue, lane, INT64_MAX, &(af_error){0});
    af_lanes_free(&l->queue.lanes);
    af_buffer_free(&l->queue.encoded);
    af_unframer_free(&l->wire);
    af_arena_free(&l->arena);
    free(l);
    return 0;
}

static AfRequest *next_sent(line *l)
{
    assert_true(af_queue_sendable(&l->queue, l->lane));
    af_queue_send(&l->queue, l->lane, &l->wire.input);
    ProtobufCBinaryData bytes;
    assert_int_equal(af_unframe(&l->wire, &bytes, &(af_error){0}), AF_FRAME_READY);
    return af_arena_unpack(&l->arena, &af_request__descriptor, bytes.data, bytes.len);
}

static uint64_t submit_command(line *l)
{
    AfRequest request = one_tick(&l->arena);
    request.world = l->lane->world;
    return af_queue_submit(&l->queue, &request, NULL, NULL, &(af_error){0});
}

static void answer(line *l, uint64_t id)
{
    AfReply reply = AF_REPLY__INIT;
    reply.id = id;
    af_queue_deliver(&l->queue, &reply);
}

static void one_unanswered_command_holds_the_window_shut(void **state)
{
    line *l = *state;
    uint64_t oldest = submit_command(l);
    next_sent(l);
    for (uint64_t number = 2; number <= AF_UNANSWERED_MAX; number++) {
        submit_command(l);
        AfRequest *sent = next_sent(l);
        assert_int_equal(sent->ticket->number, number);
        assert_int_equal(sent->ticket->answered_below, 1);
        answer(l, sent->id);
    }
    submit_command(l);
    assert_false(af_queue_sendable(&l->queue, l->lane));

    answer(l, oldest);

    assert_int_equal(next_sent(l)->ticket->answered_below, AF_UNANSWERED_MAX + 1);
}

static void only_the_unanswered_are_sent_again_and_with_an_age(void **state)
{
    line *l = *state;
    uint64_t ids[3];
    for (size_t i = 0; i < AF_COUNT(ids); i++) {
        ids[i] = submit_command(l);
        assert_int_equal(next_sent(l)->ticket->age_ms, 0);
    }
    answer(l, ids[1]);
    submit_command(l);

    af_lane_set_unsent(&l->queue.lanes, l->lane, l->lane->requests);

    for (const uint64_t *number = (uint64_t[]){1, 3, 4, 0}; *number; number++) {
        AfRequest *sent = next_sent(l);
        assert_int_equal(sent->ticket->number, *number);
        assert_int_equal(sent->ticket->age_ms > 0, *number != 4);
        assert_int_equal(sent->publish->events[0]->wait_ms, 1);
    }
}

static void turn_to(line *l, const char *world)
{
    l->lane = af_lane_of(&l->queue.lanes, world);
}

static void in_a_cluster_a_world_that_is_away_holds_up_only_a_sync(void **state)
{
    line *l = *state;
    af_queue_split(&l->queue);
    turn_to(l, "away");
    uint64_t oldest = submit_command(l);
    next_sent(l);
    turn_to(l, "here");
    for (uint32_t number = 2; number <= 2 * AF_UNANSWERED_MAX; number++) {
        submit_command(l);
        AfRequest *sent = next_sent(l);
        assert_int_equal(sent->ticket->number, number);
        assert_int_equal(sent->ticket->answered_below, 1);
        answer(l, sent->id);
    }
    af_queue_submit(&l->queue, &AF_REQUEST_OF(SYNC, sync, AF_NEW(&l->arena, sync)), NULL, NULL,
                    &(af_error){0});
    turn_to(l, NULL);
    assert_false(af_queue_sendable(&l->queue, l->lane));

    answer(l, oldest);

    assert_int_equal(next_sent(l)->kind_case, AF_REQUEST__KIND_SYNC);
}

static void the_lanes_of_worlds_that_are_done_with_are_forgotten(void **state)
{
    enum { WORLDS = 30000 };
    line *l = *state;
    af_queue_split(&l->queue);
    turn_to(l, "busy");
    uint64_t busy = submit_command(l);
    for (int i = 0; i < WORLDS; i++) {
        turn_to(l, af_arena_printf(&l->arena, "raid%d", i));
        answer(l, submit_command(l));
        af_lanes_sweep(&l->queue.lanes);
    }
    assert_true(HASH_COUNT(l->queue.lanes.all) < WORLDS / 3);
    turn_to(l, "busy");
    assert_int_equal(next_sent(l)->id, busy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(one_unanswered_command_holds_the_window_shut, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(only_the_unanswered_are_sent_again_and_with_an_age, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(in_a_cluster_a_world_that_is_away_holds_up_only_a_sync,
                                        setup, teardown),
        cmocka_unit_test_setup_teardown(the_lanes_of_worlds_that_are_done_with_are_forgotten, setup,
                                        teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
