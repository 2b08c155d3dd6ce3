/* The library against a daemon that is killed. */
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/client/stage.h"

static void submit_tick(stage *s, inbox *box)
{
    AfRequest request = one_tick(&s->arena);
    assert_true(af_client_submit(s->client, &request, collect, box, &s->error));
}

/* Sends a command that the daemon will not answer. */
static void send_into_stall(stage *s, inbox *box)
{
    kill(s->daemon, SIGSTOP);
    submit_tick(s, box);
    af_client_poll(s->client, 0);
}

/* Takes the next reply off the socket before the library sees it. */
static void lose_reply(stage *s)
{
    char bytes[256];
    struct pollfd socket = {af_client_wait(s->client).fd, POLLIN, 0};
    assert_int_equal(poll(&socket, 1, -1), 1);
    assert_true(recv(socket.fd, bytes, sizeof bytes, 0) > 0);
}

static void a_command_whose_answer_was_lost_is_not_applied_again(void **state)
{
    stage *s = *state;
    submit_tick(s, &s->first);
    af_client_poll(s->client, 0);
    lose_reply(s);

    kill_daemon(s);
    start_daemon(s);

    assert_true(await_reply(s, &s->first, 0)->published->repeated);
    assert_int_equal(ticks_applied(s), 1);
}

static void a_command_that_never_arrived_is_sent_again(void **state)
{
    stage *s = *state;
    send_into_stall(s, &s->first);

    kill_daemon(s);
    start_daemon(s);

    assert_false(await_reply(s, &s->first, 0)->published->repeated);
    assert_int_equal(ticks_applied(s), 1);
}

static void kills_under_way_neither_lose_nor_repeat_nor_reorder(void **state)
{
    enum { COMMANDS = 6000, KILL_EVERY = 1100 };
    stage *s = *state;
    for (int i = 1; i <= COMMANDS; i++) {
        submit_tick(s, &s->first);
        af_client_poll(s->client, 0);
        if (i % KILL_EVERY == 0) {
            kill_daemon(s);
            start_daemon(s);
            af_client_flush(s->client, -1);
        }
    }
    await_reply(s, &s->first, COMMANDS - 1);
    uint64_t first_id = UINT64_MAX;
    AF_EACH (reply, &s->first.replies)
        first_id = AF_LESSER(first_id, (*reply)->id);
    AF_EACH (reply, &s->first.replies)
        assert_int_equal((*reply)->published->time_ms, (*reply)->id - first_id + 1);
    assert_int_equal(ticks_applied(s), COMMANDS);
}

static void streams_start_over_after_a_restart(void **state)
{
    stage *s = *state;
    af_client_subscribe(s->client, "ann", collect, &s->first, &s->error);
    af_client_watch(s->client, "joy(ann) > 0.5", collect, &s->second, &s->error);
    await_reply(s, &s->first, 0);
    await_reply(s, &s->second, 0);

    kill_daemon(s);
    start_daemon(s);

    assert_true(await_reply(s, &s->first, 1)->update->snapshot);
    assert_true(await_reply(s, &s->second, 1)->fired->initial);
    af_client_tag(s->client, "ann", AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error);
    assert_int_equal(await_reply(s, &s->first, 2)->update->characters[0]->dominant, AF_EMOTION_JOY);
    assert_true(await_reply(s, &s->second, 2)->fired->truth);
}

static void giving_up_tells_sent_commands_from_unsent_ones(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    def.give_up_ms = 100;
    use_client(s, &def);
    send_into_stall(s, &s->first);
    kill_daemon(s);
    while (af_client_connected(s->client))
        af_client_poll(s->client, -1);
    submit_tick(s, &s->second);
    af_client_tag(s->client, "ann", AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error);

    assert_true(af_client_flush(s->client, -1));

    assert_int_equal(await_reply(s, &s->first, 0)->error->code, AF_CODE_OUTCOME_UNKNOWN);
    assert_int_equal(await_reply(s, &s->second, 0)->error->code, AF_CODE_UNAVAILABLE);
    assert_int_equal(s->refusals.count, 1);
    assert_int_equal(s->refusals.items[0]->code, AF_CODE_UNAVAILABLE);

    start_daemon(s);
    submit_tick(s, &s->first);
    assert_int_equal(ticks_applied(s), 1);
}

static void connecting_to_no_daemon_fails_and_names_the_address(void **state)
{
    stage *s = *state;
    kill_daemon(s);
    af_client_def def = stage_def(s);
    af_client *client = af_client_open(&def, &s->error);
    assert_false(af_client_connect(client, &s->error));
    assert_int_equal(s->error.code, AF_CODE_UNAVAILABLE);
    assert_non_null(strstr(s->error.text, s->server));
    af_client_close(client);
}

static void of_several_addresses_one_that_never_greets_is_passed_over(void **state)
{
    stage *s = *state;
    struct sockaddr_in mute = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_false(bind(listener, (struct sockaddr *)&mute, sizeof mute) || listen(listener, 1) ||
                 getsockname(listener, (struct sockaddr *)&mute, &(socklen_t){sizeof mute}));
    af_client_def def = stage_def(s);
    def.server = af_arena_printf(&s->arena, "127.0.0.1:%d, %s", ntohs(mute.sin_port), s->server);

    use_client(s, &def);

    assert_int_equal(ticks_applied(s), 0);
    close(listener);
}

static void an_error_without_an_id_fails_everything_at_once(void **state)
{
    stage *s = *state;
    af_client_subscribe(s->client, "ann", collect, &s->first, &s->error);
    await_reply(s, &s->first, 0);

    assert_int_equal(send(af_client_wait(s->client).fd, "\xff\xff\xff\xff\xff", 5, 0), 5);

    assert_int_equal(await_reply(s, &s->first, 1)->error->code, AF_CODE_PROTOCOL);
    assert_int_equal(ticks_applied(s), 0); /* The client is still of use. */
}

static void closing_calls_back_for_what_is_unanswered(void **state)
{
    stage *s = *state;
    send_into_stall(s, &s->first);
    submit_tick(s, &s->first);

    af_client_close(s->client);
    s->client = NULL;

    assert_int_equal(s->first.replies.count, 2);
    assert_int_equal(s->first.replies.items[0]->error->code, AF_CODE_OUTCOME_UNKNOWN);
    assert_int_equal(s->first.replies.items[1]->error->code, AF_CODE_UNAVAILABLE);
}

static void poll_until_live_is(stage *s, const af_mirror *mirror, bool live)
{
    while (af_mirror_is_live(mirror) != live)
        af_client_poll(s->client, -1);
}

static void a_mirror_outlasts_an_outage_and_then_drops_who_has_gone(void **state)
{
    stage *s = *state;
    AfSubscribe everyone = AF_SUBSCRIBE__INIT;
    af_mirror *mirror = af_mirror_open(s->client, &everyone, NULL, NULL, &s->error);
    poll_until_live_is(s, mirror, true);
    kill_daemon(s);
    poll_until_live_is(s, mirror, false);
    assert_string_equal(af_mirror_state(mirror, "bob")->name, "bob");

    start_daemon(s);
    af_client_def def = stage_def(s);
    af_client *other = af_client_open(&def, &s->error);
    AfEvent removal = AF_EVENT__INIT;
    removal.kind_case = AF_EVENT__KIND_REMOVE;
    removal.remove = "bob";
    assert_true(af_client_queue(other, &removal, &s->error) && af_client_flush(other, -1));
    af_client_close(other);

    poll_until_live_is(s, mirror, true);
    assert_non_null(af_mirror_state(mirror, "ann"));
    assert_null(af_mirror_state(mirror, "bob"));
    af_mirror_close(mirror);
}

static void a_mirror_finds_a_name_in_either_unicode_spelling(void **state)
{
    stage *s = *state;
    AfSpawn spawn = AF_SPAWN__INIT;
    spawn.name = "Jose\u0301";
    AfEvent event = AF_EVENT__INIT;
    event.kind_case = AF_EVENT__KIND_SPAWN;
    event.spawn = &spawn;
    assert_true(af_client_queue(s->client, &event, &s->error) && af_client_flush(s->client, -1));
    AfSubscribe everyone = AF_SUBSCRIBE__INIT;
    af_mirror *mirror = af_mirror_open(s->client, &everyone, NULL, NULL, &s->error);
    poll_until_live_is(s, mirror, true);
    assert_non_null(af_mirror_state(mirror, spawn.name));
    assert_ptr_equal(af_mirror_state(mirror, spawn.name), af_mirror_state(mirror, "Jos\u00e9"));
    af_mirror_close(mirror);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_command_whose_answer_was_lost_is_not_applied_again),
        STAGE_TEST(a_command_that_never_arrived_is_sent_again),
        STAGE_TEST(kills_under_way_neither_lose_nor_repeat_nor_reorder),
        STAGE_TEST(streams_start_over_after_a_restart),
        STAGE_TEST(a_mirror_outlasts_an_outage_and_then_drops_who_has_gone),
        STAGE_TEST(a_mirror_finds_a_name_in_either_unicode_spelling),
        STAGE_TEST(giving_up_tells_sent_commands_from_unsent_ones),
        STAGE_TEST(connecting_to_no_daemon_fails_and_names_the_address),
        STAGE_TEST(of_several_addresses_one_that_never_greets_is_passed_over),
        STAGE_TEST(an_error_without_an_id_fails_everything_at_once),
        STAGE_TEST(closing_calls_back_for_what_is_unanswered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
