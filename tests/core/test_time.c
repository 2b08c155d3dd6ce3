#include "tests/core/fixture.h"
#include "tests/core/shelf.h"

static uint64_t time_after(int64_t real_ms)
{
    wall_ms += real_ms;
    return run(world, "", asking("0")).answers->time_ms;
}

static void a_realtime_clock_can_be_scaled_paused_and_moved_on(void **state)
{
    (void)state;
    apply("{}");
    assert_int_equal(time_after(1000), 1000);
    play("{clock: {scale: 60}}");
    assert_int_equal(time_after(1000), 61000);
    play("{clock: {paused: true}}");
    assert_int_equal(time_after(AF_DAY_MS), 61000);
    play("[{wait: 9s}, {clock: {paused: false}}]");
    assert_int_equal(time_after(500), 100000);
    reload();
    assert_int_equal(time_after(500), 130000);
}

static void time_never_runs_backwards(void **state)
{
    (void)state;
    apply("{}");
    assert_int_equal(time_after(5000), 5000);
    assert_int_equal(time_after(-3000), 5000);
    play("{clock: {scale: 2}}");
    reload();
    assert_int_equal(time_after(1000), 5000);
    assert_int_equal(time_after(3000), 7000);
}

static void a_manual_clock_moves_only_by_waits_and_has_an_end(void **state)
{
    (void)state;
    apply("{clock: manual}");
    play("{wait: 2s}");
    assert_int_equal(time_after(AF_DAY_MS), 2000);
    const AfPublished *result =
        run(world, "", publishing("[{clock: {scale: 2}}, {wait: 100000y}]")).published;
    assert_int_equal(result->n_refusals, 2);
    assert_int_equal(result->refusals[1]->error->code, AF_CODE_LIMIT);
    apply("{clock: realtime}");
    assert_int_equal(time_after(1000), 3000);
}

static void a_stream_is_due_at_once_when_the_system_clock_was_set_back(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    wall_ms -= AF_HOUR_MS;
    run(world, "", request_of(AF_REQUEST__KIND_SUBSCRIBE));
    assert_true(af_world_summary(world).wake_wall_ms <= wall_ms);
}

static void timers_run_in_the_order_of_their_times(void **state)
{
    (void)state;
    uint32_t lives_s[50];
    apply("{clock: manual}");
    for (size_t i = 0; i < AF_COUNT(lives_s); i++)
        play(TEXT("{spawn: wolf%zu, expires: %us}", i, lives_s[i] = 1 + roll(20)));
    for (uint32_t now_s = 1; now_s <= 20; now_s++) {
        play("{wait: 1s}");
        reload();
        for (size_t i = 0; i < AF_COUNT(lives_s); i++)
            assert_int_equal(exists(TEXT("wolf%zu", i)), now_s < lives_s[i]);
    }
}

/* A group's last member takes a leaver's place, so its roster shows who left first. */
static void timers_of_one_instant_run_in_the_order_that_they_were_set(void **state)
{
    (void)state;
    apply("{clock: manual, groups: {pack: {}}}");
    play("[{spawn: z, groups: [pack], expires: 1s}, {spawn: a, groups: [pack], expires: 1s},"
         " {spawn: third, groups: [pack]}, {spawn: fourth, groups: [pack]}]");
    reload();
    play("{wait: 1s}");
    AfRequest *request = request_of(AF_REQUEST__KIND_LIST);
    request->list->group = "pack";
    assert_string_equal(run(world, "", request).listing->characters[0]->name, "fourth");
}

static void a_timer_runs_between_the_events_of_a_batch(void **state)
{
    (void)state;
    apply("{clock: manual}");
    play("[{spawn: wolf, expires: 1s}, {wait: 1s}, {spawn: wolf, expires: 1s}, {remove: wolf},"
         " {spawn: wolf}, {wait: 1h}]");
    assert_true(exists("wolf"));
}

static void only_a_timer_wakes_an_unwatched_world(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    play("[{tag: BadEvent, to: ann}, {clock: {scale: 10}}]");
    assert_int_equal(af_world_summary(world).wake_wall_ms, AF_NEVER);
    play("{spawn: wolf, expires: 1m}");
    assert_int_equal(af_world_summary(world).wake_wall_ms, wall_ms + 6000);
    af_world_pump(world, wall_ms + 5999, AF_UNLIMITED);
    assert_int_equal(af_world_summary(world).characters, 2);
    af_world_pump(world, wall_ms + 6000, AF_UNLIMITED);
    assert_int_equal(af_world_summary(world).characters, 1);
}

/* What the streams did while real time passed. */
static struct {
    size_t looks, replies;
    int64_t last_reply_ms; /* In real time. */
} seen;

static void take_replies(void)
{
    for (af_stream *stream; (stream = af_stream_next_ready(world));) {
        seen.replies++;
        seen.last_reply_ms = wall_ms;
        stream->outbox.size = 0;
        af_stream_resume(world, stream);
    }
}

/* Wakes the world whenever it asks, as the daemon does. */
static void serve_for(int64_t real_ms)
{
    int64_t end_ms = wall_ms + real_ms;
    seen.looks = seen.replies = 0;
    for (int64_t wake_ms; (wake_ms = af_world_summary(world).wake_wall_ms) <= end_ms;
         seen.looks++) {
        af_world_pump(world, wall_ms = AF_GREATER(wall_ms, wake_ms), AF_UNLIMITED);
        take_replies();
    }
    wall_ms = end_ms;
}

static void a_watched_character_is_left_alone_once_it_has_settled(void **state)
{
    (void)state;
    apply("{characters: {ann: {}}}");
    play("{tag: BadEvent, to: ann}");
    run(world, "", request_of(AF_REQUEST__KIND_SUBSCRIBE));
    serve_for(AF_HOUR_MS);
    assert_int_not_equal(af_world_summary(world).wake_wall_ms, AF_NEVER);
    serve_for(AF_DAY_MS);
    assert_int_equal(af_world_summary(world).wake_wall_ms, AF_NEVER);
    assert_true(number("pleasure(ann) == 0"));
}

/* A day after the killing, when only concerns and memories still change. */
static void bereave(const char *terms)
{
    tear_down(NULL);
    set_up(NULL);
    apply(TEXT("{acts: {kill: {effect: -1%s}}, groups: {kin: {members: [ann, bob]}},"
               " characters: {bob: {}, ann: {personality: {extraversion: 0.6, agreeableness: 0.3},"
               "  opinions: {pip: 0.95, p1: 0.9}}},"
               " outputs: {gloom: 3 * distress(self), is_low: distress(self) > 0.1}}",
               terms));
    play("[{act: kill, by: p1, to: pip, seen_by: ann}, {wait: 1d}]");
}

/* The real time at which its truth changes, to a second, if it does so once within that span. */
static int64_t turning_point(const char *terms, const char *expression, int64_t span_ms)
{
    bereave(terms);
    double truth = number(expression);
    int64_t early_ms = wall_ms, late_ms = wall_ms + span_ms;
    while (late_ms - early_ms > AF_SECOND_MS) {
        bereave(terms);
        wall_ms = (early_ms + late_ms) / 2;
        *(number(expression) == truth ? &early_ms : &late_ms) = wall_ms;
    }
    return late_ms;
}

static void a_watch_sleeps_until_what_fades_slowly_could_have_turned_it(void **state)
{
    (void)state;
    static const struct {
        const char *terms, *watched, *asked;
    } cases[] = {
        {"", "distress(ann) > 0.2", NULL},
        {"", "distress(ann) is none", NULL},
        {"", "anger(ann, p1) > 0", NULL},
        {"", "pleasure(ann) > -0.1", NULL},
        {"", "pleasure(kin) > -0.05", NULL},
        {"", "mood(ann) is exuberant", NULL},
        {"", "distress(ann) * distress(ann) / (1 + pleasure(ann)) < 0.01", NULL},
        {"", "is_low(self)", "is_low(ann)"},
        {"", "distress(ann) < 0.2 and joy(self) == 0", "distress(ann) < 0.2"},
        {", lasts: 3d", "threat(ann, p1) < 0.1", NULL},
        {", lasts: 12h", "opinion(ann, p1) > 0.3", NULL}, /* Only once the ceiling lifts. */
    };
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        int64_t due_ms = turning_point(
            cases[i].terms, cases[i].asked ? cases[i].asked : cases[i].watched, 90 * AF_DAY_MS);
        bereave(cases[i].terms);
        AfRequest *request = request_of(AF_REQUEST__KIND_WATCH);
        request->watch->expression = (char *)cases[i].watched;
        run(world, "", request);
        serve_for(AF_SECOND_MS);
        serve_for(90 * AF_DAY_MS);
        if (!seen.replies || llabs(seen.last_reply_ms - due_ms) > 15 * AF_MINUTE_MS ||
            seen.looks > 600)
            fail_msg("%s: %zu replies from %zu looks, %lld s late", cases[i].watched, seen.replies,
                     seen.looks, (long long)(seen.last_reply_ms - due_ms) / AF_SECOND_MS);
    }
}

static void a_subscriber_hears_of_each_step_of_a_grief_for_few_looks(void **state)
{
    (void)state;
    for (int with_output = 0; with_output < 2; with_output++) {
        bereave("");
        double steps = number(with_output ? "gloom(ann)" : "distress(ann)") / 0.05;
        AfRequest *request = request_of(AF_REQUEST__KIND_SUBSCRIBE);
        if (with_output)
            AF_APPEND(&arena, request->subscribe, outputs) = "gloom";
        run(world, "", request);
        serve_for(AF_YEAR_MS);
        assert_true(steps > 10);
        assert_in_range(seen.replies, (size_t)steps, 100);
        assert_in_range(seen.looks, seen.replies, 1000);
        assert_int_equal(af_world_summary(world).wake_wall_ms, AF_NEVER);
    }
}

static void an_unwatched_grief_never_wakes_its_world(void **state)
{
    (void)state;
    bereave("");
    assert_true(number("distress(ann) > 0.3"));
    assert_int_equal(af_world_summary(world).wake_wall_ms, AF_NEVER);
}

static void a_retune_cannot_stretch_a_feeling_over_too_many_steps(void **state)
{
    (void)state;
    apply("{clock: manual, characters: {ann: {emotions: {lifetime: 1d}}}}");
    play("{feel: {joy: 1}, to: ann}");
    apply("{clock: manual, characters: {ann: {emotions: {lifetime: 1s}, mood: {step: 1ms}}}}");
    assert_true(number("joy(ann) == 1"));
    play("{wait: 31s}");
    assert_true(number("joy(ann) == 0"));
}

static void searching_a_large_cast_for_a_spelling_counts_as_work(void **state)
{
    (void)state;
    apply("{characters: {extra: {count: 5000}}}");
    af_job known = job_for(world, "", publishing("{reset: extra1}"));
    assert_true(af_job_run(&known, 1000));
    af_job misspelt = job_for(world, "", publishing("{reset: extar1}"));
    assert_false(af_job_run(&misspelt, 1000));
    assert_true(af_job_run(&misspelt, AF_UNLIMITED));
    assert_string_equal(misspelt.reply.published->refusals[0]->error->message,
                        "unknown character or group \"extar1\"; did you mean \"extra1\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_realtime_clock_can_be_scaled_paused_and_moved_on),
        TEST(time_never_runs_backwards),
        TEST(a_manual_clock_moves_only_by_waits_and_has_an_end),
        TEST(a_stream_is_due_at_once_when_the_system_clock_was_set_back),
        TEST(timers_run_in_the_order_of_their_times),
        TEST(timers_of_one_instant_run_in_the_order_that_they_were_set),
        TEST(a_timer_runs_between_the_events_of_a_batch),
        TEST(only_a_timer_wakes_an_unwatched_world),
        TEST(a_watched_character_is_left_alone_once_it_has_settled),
        TEST(a_watch_sleeps_until_what_fades_slowly_could_have_turned_it),
        TEST(a_subscriber_hears_of_each_step_of_a_grief_for_few_looks),
        TEST(an_unwatched_grief_never_wakes_its_world),
        TEST(a_retune_cannot_stretch_a_feeling_over_too_many_steps),
        TEST(searching_a_large_cast_for_a_spelling_counts_as_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
