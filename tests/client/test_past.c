/* Saves, and the moments of a world's history. */
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/client/stage.h"

static void queue_tick(stage *s)
{
    AfEvent event = tick();
    assert_true(af_client_queue(s->client, &event, &s->error));
}

static void a_save_has_the_queued_events_and_replaces_the_clients_world(void **state)
{
    stage *s = *state;
    queue_tick(s);
    const AfSavePiece *save = af_client_save(s->client, NULL, &s->arena, &s->error);
    const uint8_t *bytes = save->data.data;
    queue_tick(s);

    assert_null(af_client_restore(s->client, NULL, bytes, save->size, false, &s->arena, &s->error));
    assert_int_equal(s->error.code, AF_CODE_CONFLICT);
    assert_int_equal(ticks_applied(s), 2);
    assert_false(
        af_client_restore(s->client, NULL, bytes, save->size, true, &s->arena, &s->error)->created);
    assert_int_equal(ticks_applied(s), 1);
}

static void reads_look_back_while_events_go_on(void **state)
{
    stage *s = *state;
    queue_tick(s);
    uint64_t ticks = ticks_applied(s);
    AfMoment then = AF_MOMENT__INIT;
    then.kind_case = AF_MOMENT__KIND_TIME_MS;
    then.time_ms = af_client_save(s->client, NULL, &s->arena, &s->error)->time_ms;

    af_client_look_at(s->client, &then);
    queue_tick(s);
    assert_int_equal(ticks_applied(s), ticks);
    af_client_look_at(s->client, NULL);
    assert_int_equal(ticks_applied(s), ticks + 1);
}

static AfRequest rewind_by(uint64_t ms, af_arena *arena)
{
    AfRewind *rewind = AF_NEW(arena, rewind);
    rewind->kind_case = AF_REWIND__KIND_TO;
    rewind->to = AF_NEW(arena, moment);
    rewind->to->kind_case = AF_MOMENT__KIND_AGO_MS;
    rewind->to->ago_ms = ms;
    return AF_REQUEST_OF(REWIND, rewind, rewind);
}

/* The test takes the first answer off the socket, and breaks the connection. */
static void a_rewind_that_is_sent_again_is_applied_once(void **state)
{
    stage *s = *state;
    for (int i = 0; i < 3; i++)
        queue_tick(s);
    assert_int_equal(ticks_applied(s), 3);
    AfRequest request = rewind_by(tick().wait_ms, &s->arena);
    af_client_submit(s->client, &request, collect, &s->first, &s->error);
    af_client_serve(s->client, 0);
    int fd = af_client_wait(s->client).fd;
    assert_int_equal(poll(&(struct pollfd){fd, POLLIN, 0}, 1, -1), 1);
    assert_true(read(fd, (char[1024]){0}, 1024) > 0);
    shutdown(fd, SHUT_RDWR);

    assert_int_equal(await_reply(s, &s->first, 0)->kind_case, AF_REPLY__KIND_RESTORED);
    assert_int_equal(ticks_applied(s), 2);
}

static void a_mirror_forgets_who_a_rewind_takes_away(void **state)
{
    stage *s = *state;
    AfSpawn spawn = AF_SPAWN__INIT;
    spawn.name = "cat";
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_SPAWN;
    event.spawn = &spawn;
    queue_tick(s);
    assert_true(af_client_queue(s->client, &event, &s->error));
    af_mirror *mirror =
        af_mirror_open(s->client, AF_NEW(&s->arena, subscribe), collect, &s->first, &s->error);
    await_reply(s, &s->first, 0);
    assert_non_null(af_mirror_state(mirror, "cat"));

    AfRequest request = rewind_by(tick().wait_ms, &s->arena);
    assert_non_null(af_client_call(s->client, &request, &s->arena, &s->error));
    assert_true(await_reply(s, &s->first, 1)->update->snapshot_end);

    assert_true(af_mirror_is_live(mirror));
    assert_non_null(af_mirror_state(mirror, "ann"));
    assert_null(af_mirror_state(mirror, "cat"));
    af_mirror_close(mirror);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_save_has_the_queued_events_and_replaces_the_clients_world),
        STAGE_TEST(reads_look_back_while_events_go_on),
        STAGE_TEST(a_rewind_that_is_sent_again_is_applied_once),
        STAGE_TEST(a_mirror_forgets_who_a_rewind_takes_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
