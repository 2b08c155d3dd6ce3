#include "tests/core/fixture.h"
#include "tests/core/shelf.h"

#define TICKET(...) (&(AfTicket){PROTOBUF_C_MESSAGE_INIT(&af_ticket__descriptor), __VA_ARGS__})

static AfReply submit(const char *client, AfTicket *ticket, AfRequest *request)
{
    request->ticket = ticket;
    return run(world, client, request);
}

/* The clock counts how many of these were applied. */
static AfReply tick(const char *client, AfTicket *ticket)
{
    return submit(client, ticket, publishing("{wait: 1ms}"));
}

static int64_t ticks(void)
{
    return af_world_summary(world).header.now_ms;
}

static void assert_unknown(AfReply reply)
{
    assert_int_equal(reply.kind_case, AF_REPLY__KIND_ERROR);
    assert_int_equal(reply.error->code, AF_CODE_OUTCOME_UNKNOWN);
}

static void a_resend_gets_the_first_answer_with_its_refusals(void **state)
{
    (void)state;
    apply("{clock: manual}");
    AfRequest *batch = publishing("[{wait: 1s}, {remove: wolf}, {spawn: wolf}]");
    batch->publish->then = asking("joy(wolf)")->query;
    const AfPublished *first = submit("game", TICKET(.number = 1), batch).published;
    play("{feel: {joy: 0.5}, to: wolf}");
    reload();
    const char *digest = digest_of(world);

    af_job resend = job_for(world, "game", batch);
    af_job_run(&resend, AF_UNLIMITED);
    const AfPublished *again = resend.reply.published;
    assert_true(again->repeated && !first->repeated && !resend.journal);
    assert_int_equal(again->applied, 2);
    assert_int_equal(again->n_refusals, 1);
    assert_string_equal(again->refusals[0]->error->message, first->refusals[0]->error->message);
    assert_float_equal(again->answers->answers[0]->value->number, 0.5, 0);
    assert_string_equal(digest_of(world), digest);
}

static void a_refused_apply_stays_refused_when_it_would_now_succeed(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    AfRequest *empty = applying("{}");
    empty->apply->allow_drop = false;
    assert_int_equal(submit("game", TICKET(.number = 1), empty).error->code, AF_CODE_CONFLICT);
    play("{remove: ann}");
    assert_int_equal(submit("game", TICKET(.number = 1), empty).kind_case, AF_REPLY__KIND_ERROR);
    assert_int_equal(submit("game", TICKET(.number = 2), empty).kind_case, AF_REPLY__KIND_APPLIED);
}

static void each_client_has_numbers_of_its_own(void **state)
{
    (void)state;
    apply("{clock: manual}");
    tick("one", TICKET(.number = 1));
    tick("two", TICKET(.number = 1));
    tick("two", TICKET(.number = 2, .age_ms = 500)); /* The first try was lost. */
    tick("two", NULL);
    tick("two", NULL);
    assert_int_equal(ticks(), 5);
}

static void a_number_that_was_let_go_has_an_unknown_outcome(void **state)
{
    (void)state;
    apply("{clock: manual}");
    tick("game", TICKET(.number = 1));
    tick("game", TICKET(.number = 2));
    tick("game", TICKET(.number = 3, .answered_below = 2));
    reload();
    assert_unknown(tick("game", TICKET(.number = 1)));
    assert_true(tick("game", TICKET(.number = 2)).published->repeated);
    assert_int_equal(ticks(), 3);
}

static void only_so_many_answers_are_kept(void **state)
{
    (void)state;
    apply("{clock: manual}");
    for (uint64_t sent = 1; sent <= AF_UNANSWERED_MAX + 1; sent++)
        tick("game", TICKET(.number = sent));
    assert_unknown(tick("game", TICKET(.number = 1)));
    assert_true(tick("game", TICKET(.number = 2)).published->repeated);
    assert_int_equal(ticks(), AF_UNANSWERED_MAX + 1);
}

static void only_so_many_clients_are_remembered(void **state)
{
    (void)state;
    enum { CLIENTS_MAX = 100000 };
    apply("{clock: manual}");
    af_job job = job_for(world, "", publishing("{wait: 1ms}"));
    ((AfRequest *)job.request)->ticket = TICKET(.number = 1);
    for (int n = 0; n <= CLIENTS_MAX; n++) {
        af_job own = job;
        own.client = TEXT("c%d", n);
        af_job_run(&own, AF_UNLIMITED);
    }
    assert_unknown(tick("c0", TICKET(.number = 1, .age_ms = 1)));
    assert_true(tick("c1", TICKET(.number = 1, .age_ms = 1)).published->repeated);
    assert_int_equal(ticks(), CLIENTS_MAX + 1);
}

static void an_expired_client_has_an_unknown_outcome_and_may_go_on(void **state)
{
    (void)state;
    apply("{clock: manual}");
    tick("old", TICKET(.number = 1));
    wall_ms += 2 * AF_DAY_MS;
    tick("new", TICKET(.number = 1, .age_ms = 500));
    shelf store = {0};
    shelf_cut(&store, world, true);
    assert_int_equal(shelf_items(&store, AF_RECORD_TICKETS), 1);
    reload();
    assert_unknown(tick("old", TICKET(.number = 1, .age_ms = 2 * AF_DAY_MS)));
    tick("old", TICKET(.number = 2));
    assert_unknown(tick("old", TICKET(.number = 1, .age_ms = 2 * AF_DAY_MS)));
    assert_int_equal(ticks(), 3);
}

static void a_resend_for_an_earlier_world_of_the_name_is_not_applied(void **state)
{
    (void)state;
    submit("game", TICKET(.number = 3), applying("{clock: manual}"));
    assert_unknown(tick("game", TICKET(.number = 1, .age_ms = 1)));
    assert_int_equal(ticks(), 0);
    assert_true(af_drop_is_stale(world, "game", TICKET(.number = 2, .age_ms = 1), wall_ms + 50));
    assert_false(af_drop_is_stale(world, "game", TICKET(.number = 4, .age_ms = 99), wall_ms + 50));
    assert_true(af_drop_is_stale(world, "other", TICKET(.number = 1, .age_ms = 99), wall_ms + 50));
    assert_false(af_drop_is_stale(world, "other", TICKET(.number = 1, .age_ms = 9), wall_ms + 50));
}

static void a_replay_keeps_recorded_refusals_and_notices_new_ones(void **state)
{
    (void)state;
    apply("{clock: manual}");
    AfRequest *removal = publishing("{remove: wolf}");
    AfReply refused = run(world, "", removal);
    play("{spawn: wolf}");
    af_job replay = job_for(world, "", removal);
    replay.recorded = &refused;
    af_job_run(&replay, AF_UNLIMITED);
    assert_true(exists("wolf") && !replay.diverged);

    AfReply applied = run(world, "", removal);
    replay = job_for(world, "", removal);
    replay.recorded = &applied;
    af_job_run(&replay, AF_UNLIMITED);
    assert_true(replay.diverged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_resend_gets_the_first_answer_with_its_refusals),
        TEST(a_refused_apply_stays_refused_when_it_would_now_succeed),
        TEST(each_client_has_numbers_of_its_own),
        TEST(a_number_that_was_let_go_has_an_unknown_outcome),
        TEST(only_so_many_answers_are_kept),
        TEST(only_so_many_clients_are_remembered),
        TEST(an_expired_client_has_an_unknown_outcome_and_may_go_on),
        TEST(a_resend_for_an_earlier_world_of_the_name_is_not_applied),
        TEST(a_replay_keeps_recorded_refusals_and_notices_new_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
