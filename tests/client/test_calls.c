/* The library against a daemon that stays up. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/client/stage.h"

static void a_read_sees_the_events_queued_before_it(void **state)
{
    stage *s = *state;
    assert_true(af_client_tag(s->client, "ann", AF_TAG_BAD_EVENT, 0.5f, "bob", "rain", &s->error));

    AfCharacterState *ann =
        af_client_state(s->client, "ann", NULL, AF_DETAIL_FULL, &s->arena, &s->error);

    assert_int_equal(ann->dominant, AF_EMOTION_DISTRESS);
    assert_float_equal(ann->intensity, 0.5, 1e-6);
    assert_string_equal(ann->feelings[0]->cause, "rain");
}

static void an_act_reaches_its_target_and_its_witnesses(void **state)
{
    stage *s = *state;
    assert_true(
        af_client_act(s->client, "insult", "p1", "ann", (const char *[]){"bob"}, 1, &s->error));

    AfValue *both = af_client_eval(s->client, "reproach(ann, p1) > 0 and reproach(bob, p1) > 0",
                                   &s->arena, &s->error);

    assert_true(both->truth);
}

static void a_deed_is_remembered_and_explains_an_opinion(void **state)
{
    stage *s = *state;
    af_deed_def deed = af_deed_def_of("insult", "servant", "ann");
    deed.seen_by = (const char *[]){"bob"};
    deed.seen_by_count = 1;
    deed.intensity = 0.5f;
    deed.id = "jibe";
    deed.on_behalf_of = "p1";
    assert_true(af_client_deed(s->client, &deed, &s->error));

    float opinion = 0;
    assert_true(af_client_opinion(s->client, "bob", "p1", &opinion, &s->error));
    AfWhy *why = af_client_why(s->client, "bob", "p1", &s->arena, &s->error);
    AfMemories *of_p1 = af_client_memories(s->client, "bob", "p1", "insult", &s->arena, &s->error);
    AfMemories *of_p2 = af_client_memories(s->client, "bob", "p2", NULL, &s->arena, &s->error);
    AfValue *asked = af_client_eval(s->client, "opinion(bob, p1)", &s->arena, &s->error);

    assert_true(opinion < -0.1f);
    assert_float_equal(opinion, asked->number, 1e-6);
    assert_float_equal(why->opinion[0]->weight, opinion, 1e-6);
    assert_string_equal(of_p1->memories[0]->id, "jibe");
    assert_int_equal(of_p2->n_memories, 0);
    assert_false(af_client_opinion(s->client, "nobody", "p1", &opinion, &s->error));
    assert_int_equal(s->error.code, AF_CODE_NOT_FOUND);
}

static void one_call_gives_everyones_price_for_a_player(void **state)
{
    stage *s = *state;
    assert_true(af_client_act(s->client, "insult", "p1", "ann", NULL, 0, &s->error));

    AfListing *market = af_client_outputs(s->client, NULL, "p1", (const char *[]){"price"}, 1,
                                          &s->arena, &s->error);

    float opinion = 0;
    assert_true(af_client_opinion(s->client, "ann", "p1", &opinion, &s->error) && opinion < -0.1f);
    assert_int_equal(market->n_characters, 2);
    for (size_t i = 0; i < market->n_characters; i++) {
        const AfCharacterState *trader = market->characters[i];
        double price = strcmp(trader->name, "ann") == 0 ? 1 - opinion : 1;
        assert_float_equal(trader->outputs[0]->value->number, price, 1e-4);
    }
}

static void a_bad_expression_fails_with_its_position(void **state)
{
    stage *s = *state;
    assert_null(af_client_eval(s->client, "1 + jyo(ann)", &s->arena, &s->error));
    assert_int_equal(s->error.position, 5);
}

static void a_refusal_comes_with_its_event_and_spares_the_rest(void **state)
{
    stage *s = *state;
    for (const char **name = (const char *[]){"ann", "nobody", "bob", NULL}; *name; name++)
        assert_true(af_client_tag(s->client, *name, AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error));
    assert_int_equal(af_client_unanswered(s->client), 1);

    assert_true(af_client_flush(s->client, -1));

    assert_int_equal(s->refused.count, 1);
    assert_string_equal(s->refused.items[0]->tag->to[0], "nobody");
    assert_int_equal(s->refusals.items[0]->code, AF_CODE_NOT_FOUND);
    assert_true(af_client_eval(s->client, "joy(bob) > 0", &s->arena, &s->error)->truth);
}

static void count_notice(void *context, const AfEvent *event, const AfNotice *notice)
{
    assert_string_equal(event->act->to[0], "annn");
    assert_non_null(strstr(notice->message, "did you mean \"ann\""));
    ++*(int *)context;
}

static void a_notice_comes_with_its_event(void **state)
{
    stage *s = *state;
    int notices = 0;
    af_client_def def = stage_def(s);
    def.on_refusal = NULL;
    def.on_notice = count_notice;
    def.context = &notices;
    use_client(s, &def);
    assert_true(af_client_act(s->client, "insult", "p1", "bob", NULL, 0, &s->error));
    assert_true(af_client_act(s->client, "insult", "p1", "annn", NULL, 0, &s->error));

    assert_true(af_client_flush(s->client, -1));

    assert_int_equal(notices, 1);
}

static void refusals_and_notices_go_to_stderr_by_default(void **state)
{
    stage *s = *state;
    af_client_def def = af_client_def_default();
    def.server = s->server;
    use_client(s, &def);
    assert_true(af_client_tag(s->client, "zoë", AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error));
    assert_true(af_client_act(s->client, "insult", "p1", "annn", NULL, 0, &s->error));
    FILE *printed = tmpfile();
    int usual = dup(STDERR_FILENO);

    dup2(fileno(printed), STDERR_FILENO);
    af_client_flush(s->client, -1);
    dup2(usual, STDERR_FILENO);

    char text[1024] = "";
    assert_true(pread(fileno(printed), text, sizeof text - 1, 0) > 0);
    assert_non_null(strstr(text, "an event (tag) failed: "));
    assert_non_null(strstr(text, "zo\\xc3\\xab"));
    assert_non_null(strstr(text, "an event (act) has a notice: "));
    close(usual);
    fclose(printed);
}

static void closing_sends_the_queued_events(void **state)
{
    stage *s = *state;
    AfEvent event = tick();
    assert_true(af_client_queue(s->client, &event, &s->error));

    af_client_def def = stage_def(s);
    use_client(s, &def);

    assert_int_equal(s->refused.count, 0);
    assert_int_equal(ticks_applied(s), 1);
}

static void queued_events_are_split_at_the_batch_limit(void **state)
{
    stage *s = *state;
    AfEvent event = tick();
    for (size_t i = 0; i < 2 * AF_BATCH_MAX + 1; i++)
        assert_true(af_client_queue(s->client, &event, &s->error));
    assert_int_equal(af_client_unanswered(s->client), 3);
    assert_int_equal(ticks_applied(s), 2 * AF_BATCH_MAX + 1);
}

static void more_commands_than_the_daemon_remembers_all_get_through(void **state)
{
    stage *s = *state;
    AfRequest request = one_tick(&s->arena);
    for (size_t i = 0; i < 3 * AF_UNANSWERED_MAX; i++)
        assert_true(af_client_submit(s->client, &request, NULL, NULL, &s->error));
    assert_int_equal(ticks_applied(s), 3 * AF_UNANSWERED_MAX);
}

/* Each request is cut into parts, and together they are far more than the sockets hold. */
static void large_requests_and_replies_pass_each_other(void **state)
{
    enum { REQUESTS = 8 };
    stage *s = *state;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_WHO;
    question.who = memset(af_arena_alloc(&s->arena, 101), 'x', 100); /* Its refusal quotes it. */
    AfQuery query = AF_QUERY__INIT;
    while (query.n_questions < AF_BATCH_MAX)
        AF_APPEND(&s->arena, &query, questions) = &question;
    assert_true(af_query__get_packed_size(&query) > AF_FRAME_BYTES_MAX);

    for (int i = 0; i < REQUESTS; i++)
        assert_true(af_client_submit(s->client, &AF_REQUEST_OF(QUERY, query, &query), collect,
                                     &s->first, &s->error));

    for (size_t i = 0; i < REQUESTS; i++)
        assert_int_equal(await_reply(s, &s->first, i)->answers->n_answers, AF_BATCH_MAX);
}

static void a_full_queue_says_so_and_empties_again(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    def.queue_bytes_max = 4096;
    use_client(s, &def);
    AfEvent event = tick();
    uint64_t taken = 0;
    while (af_client_queue(s->client, &event, &s->error))
        assert_true(++taken < def.queue_bytes_max);
    assert_int_equal(s->error.code, AF_CODE_UNAVAILABLE);
    assert_non_null(strstr(s->error.text, "full"));

    assert_non_null(af_client_eval(s->client, "1 + 1", &s->arena, &s->error)); /* It waits. */
    assert_int_equal(ticks_applied(s), taken);
    assert_true(af_client_queue(s->client, &event, &s->error));
}

static void a_stalled_daemon_is_waited_for_without_blocking(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    def.give_up_ms = 1;
    use_client(s, &def);
    kill(s->daemon, SIGSTOP);
    AfEvent event = tick();
    uint64_t taken = 0;
    while (af_client_queue(s->client, &event, &s->error)) /* Until the sockets are full too. */
        if (++taken % 1000 == 0)
            af_client_poll(s->client, 0);
    assert_false(af_client_flush(s->client, 50));

    kill(s->daemon, SIGCONT);

    assert_int_equal(ticks_applied(s), taken);
    assert_int_equal(s->refused.count, 0);
}

static void a_cancelled_stream_falls_silent(void **state)
{
    stage *s = *state;
    uint64_t id = af_client_subscribe(s->client, "ann", collect, &s->first, &s->error);
    af_client_subscribe(s->client, "ann", collect, &s->second, &s->error);
    assert_true(await_reply(s, &s->first, 0)->update->snapshot);

    af_client_cancel(s->client, id);
    af_client_tag(s->client, "ann", AF_TAG_GOOD_EVENT, 1, NULL, NULL, &s->error);

    assert_int_equal(await_reply(s, &s->second, 1)->update->characters[0]->dominant,
                     AF_EMOTION_JOY);
    assert_true(af_client_flush(s->client, -1));
    assert_int_equal(s->first.replies.count, 1);
}

static void cancelling_frees_the_stream_in_the_daemon(void **state)
{
    stage *s = *state;
    for (size_t i = 0; i <= AF_STREAMS_MAX; i++) {
        uint64_t id = af_client_watch(s->client, "joy(ann) > 0", collect, &s->first, &s->error);
        assert_int_equal(await_reply(s, &s->first, i)->kind_case, AF_REPLY__KIND_FIRED);
        af_client_cancel(s->client, id);
    }
}

static void try_to_block_then_queue(void *context, const AfReply *reply)
{
    (void)reply;
    stage *s = context;
    assert_null(af_client_eval(s->client, "1", &s->arena, &s->error));
    assert_int_equal(s->error.code, AF_CODE_INVALID);
    AfEvent event = tick();
    assert_true(af_client_queue(s->client, &event, &s->error));
}

static void a_callback_may_queue_but_not_block(void **state)
{
    stage *s = *state;
    AfRequest request = one_tick(&s->arena);
    af_client_submit(s->client, &request, try_to_block_then_queue, s, &s->error);
    assert_true(af_client_flush(s->client, -1));
    assert_int_equal(ticks_applied(s), 2);
}

static void another_loop_can_drive_it_from_the_start(void **state)
{
    stage *s = *state;
    af_client_def def = stage_def(s);
    af_client *client = af_client_open(&def, &s->error);
    AfRequest request = one_tick(&s->arena);
    af_client_submit(client, &request, collect, &s->first, &s->error);
    while (!s->first.replies.count) {
        af_wait wait = af_client_wait(client);
        poll(&(struct pollfd){wait.fd, wait.events, 0}, 1, wait.timeout_ms);
        af_client_poll(client, 0);
    }
    assert_int_equal(await_reply(s, &s->first, 0)->published->applied, 1);
    assert_int_equal(af_client_wait(client).events, POLLIN);
    assert_int_equal(af_client_wait(client).timeout_ms, -1);
    af_client_close(client);
}

static void mistakes_of_the_caller_are_named(void **state)
{
    stage *s = *state;
    af_client_def def = af_client_def_default();
    for (const char **server = (const char *[]){"", "host", ":1", "a:", "a:0", "a:65536", NULL};
         (def.server = *server); server++) {
        assert_null(af_client_open(&def, &s->error));
        assert_non_null(strstr(s->error.text, "HOST:PORT"));
    }
    AfRequest empty = AF_REQUEST__INIT;
    assert_int_equal(af_client_submit(s->client, &empty, NULL, NULL, &s->error), 0);
    assert_non_null(strstr(s->error.text, "kind_case"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_read_sees_the_events_queued_before_it),
        STAGE_TEST(an_act_reaches_its_target_and_its_witnesses),
        STAGE_TEST(a_deed_is_remembered_and_explains_an_opinion),
        STAGE_TEST(one_call_gives_everyones_price_for_a_player),
        STAGE_TEST(a_bad_expression_fails_with_its_position),
        STAGE_TEST(a_refusal_comes_with_its_event_and_spares_the_rest),
        STAGE_TEST(a_notice_comes_with_its_event),
        STAGE_TEST(refusals_and_notices_go_to_stderr_by_default),
        STAGE_TEST(closing_sends_the_queued_events),
        STAGE_TEST(queued_events_are_split_at_the_batch_limit),
        STAGE_TEST(more_commands_than_the_daemon_remembers_all_get_through),
        STAGE_TEST(large_requests_and_replies_pass_each_other),
        STAGE_TEST(a_full_queue_says_so_and_empties_again),
        STAGE_TEST(a_stalled_daemon_is_waited_for_without_blocking),
        STAGE_TEST(a_cancelled_stream_falls_silent),
        STAGE_TEST(cancelling_frees_the_stream_in_the_daemon),
        STAGE_TEST(a_callback_may_queue_but_not_block),
        STAGE_TEST(another_loop_can_drive_it_from_the_start),
        STAGE_TEST(mistakes_of_the_caller_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
