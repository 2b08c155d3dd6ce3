#include "proto/forms/steps.h"
#include "proto/forms/write.h"
#include "tests/forms/fixture.h"

static const af_own_step own[] = {{"crash", .bare = true}, {"refused", .option = "because"}, {0}};

typedef struct {
    af_node *steps; /* Each in its tidy form. */
    af_step last;
} visited;

static bool collect(void *context, const af_step *step, af_mistake *stop)
{
    (void)stop;
    visited *seen = context;
    seen->last = *step;
    af_node_add(&arena, seen->steps,
                step->event ? af_write_step(&arena, step->event) : (af_node *)step->node);
    return true;
}

static bool walked(const char *text, visited *seen)
{
    *seen = (visited){.steps = af_node_list(&arena)};
    af_walk walk = {.arena = &arena, .visit = collect, .context = seen, .own = own};
    return af_walk_steps(&walk, parsed(text), &mistake);
}

static const AfEvent *event_of(const char *text)
{
    visited seen;
    assert_true(walked(text, &seen));
    return seen.last.event;
}

static void assert_unrolls(const char *text, const char *steps)
{
    visited seen;
    assert_true(walked(text, &seen));
    assert_string_equal(as_json(seen.steps), as_json(parsed(steps)));
}

static void assert_wrong(const char *text, const char *start)
{
    assert_false(walked(text, &(visited){0}));
    assert_mistake(start);
}

static void several_actors_and_a_reveal_with_to_are_written_as_they_were_given(void **state)
{
    (void)state;
    const char *joint = "{act: theft, by: [a, b, c], to: d}", *reveal = "{reveal: t1, to: a}";
    assert_int_equal(event_of(joint)->act->n_also_by, 2);
    assert_unrolls(joint, "[{act: theft, by: [a, b, c], to: d}]");
    assert_int_equal(event_of(reveal)->kind_case, AF_EVENT__KIND_REVEAL_TO);
    assert_unrolls(reveal, "[{reveal: t1, to: a}]");
    assert_int_equal(event_of("{reveal: t1}")->kind_case, AF_EVENT__KIND_REVEAL);
}

static void the_keyword_and_its_siblings_fill_one_event(void **state)
{
    (void)state;
    const AfTagged *tag = event_of("{to: [a, b], tag: [BadEvent, {NiceThing: mid}], for: c}")->tag;
    assert_int_equal(tag->n_to, 2);
    assert_int_equal(tag->tags[0], AF_TAG_BAD_EVENT);
    assert_true(tag->given[0]->strength == 0.6f);
    assert_string_equal(tag->for_, "c");

    const AfAppraise *appraise = event_of("{appraise: {liking: -1, for: b}, to: a}")->appraise;
    assert_true(appraise->liking == -1);
    assert_string_equal(appraise->for_, "b");
    assert_string_equal(appraise->to[0], "a");

    assert_int_equal(event_of("{feel: {fear: 1}, to: a}")->feel->levels[0]->emotion,
                     AF_EMOTION_FEAR);
    assert_true(event_of("{sense: [0, 0.5, 0], to: a}")->sense->point->arousal == 0.5f);
    assert_string_equal(event_of("disconfirm: raid")->disconfirm->cause, "raid");
    assert_string_equal(event_of("{who: a, leave: watch}")->leave->group, "watch");
    assert_int_equal(event_of("Wait: 0")->kind_case, AF_EVENT__KIND_WAIT_MS);
    assert_true(event_of("clock: {paused: false}")->clock->has_paused_case);
}

static void a_social_step_starts_with_whom_or_what_it_is_about(void **state)
{
    (void)state;
    assert_string_equal(event_of("{tell: theft, by: a, to: [b, c]}")->tell->id, "theft");
    assert_string_equal(event_of("{talk: a, to: b}")->talk->by, "a");
    assert_string_equal(event_of("{pardon: p1, for: steal, among: watch}")->pardon->who, "p1");
    assert_string_equal(event_of("{rename: p1, to: p9}")->rename->who, "p1");
    assert_string_equal(event_of("{move: a, to_world: crypt}")->move->who, "a");
    assert_string_equal(event_of("erase: p1")->erase, "p1");
    assert_true(event_of("apply: {gossip: {every: 0}}")->apply->gossip->has_every_case);
}

static void a_word_that_is_both_a_step_and_a_field_is_told_by_its_company(void **state)
{
    (void)state;
    assert_int_equal(event_of("{mood: {step: 1s}, spawn: w}")->spawn->profile->mood->step_ms, 1000);
    assert_int_equal(event_of("{spawn: w, mood: {step: 1s}}")->kind_case, AF_EVENT__KIND_SPAWN);
    assert_int_equal(event_of("{to: w, mood: [0, 0, 1]}")->kind_case, AF_EVENT__KIND_MOOD);
}

static void repeats_unroll_with_a_wait_after_each(void **state)
{
    (void)state;
    assert_unrolls("{remove: 'w{n}-{n}', times: 2, every: 5s}",
                   "[remove: w1-1, wait: 5s, remove: w2-2, wait: 5s]");
    assert_unrolls("[remove: 'w{n}', {note: quiet}, {remove: x, times: 0}]", "[remove: 'w{n}']");
    assert_unrolls("{times: 2, steps: [{reset: 'in{n}', times: 1}, reset: 'out{n}', crash]}",
                   "[reset: in1, reset: out1, crash, reset: in1, reset: out2, crash]");
    assert_unrolls("{refused: {remove: 'w{n}'}, because: x, times: 1}",
                   "[{refused: {remove: w1}, because: x, times: 1}]");
}

static void a_wrong_step_names_its_place_and_its_fix(void **state)
{
    (void)state;
    assert_wrong("{to: a, tga: BadEvent}", "1:9: unknown step \"tga\"; did you mean \"tag\"?");
    assert_wrong("[crsh]", "1:2: unknown step \"crsh\"; did you mean \"crash\"?");
    assert_wrong("[wait]", "1:2: wait needs a value");
    assert_wrong("[{}]", "1:2: expected a step");
    assert_wrong("{act: a, seenby: b, time: 2}",
                 "1:21: unknown key \"time\"; did you mean \"times\"?");
    assert_wrong("{wait: 1s, reset: a}", "1:12: \"wait\" and \"reset\" are two steps");
    assert_wrong("{reset: a, to: b}", "1:12: unknown key \"to\"");
    assert_wrong("{appraise: {by: a}, by: b}", "1:21: \"by\" is given twice");
    assert_wrong("{tag: BadEvnt}", "1:7: unknown tag \"BadEvnt\"; did you mean \"bad_event\"?");
    assert_wrong("{confirm: raid, to: }", "1:21: a value is missing");
    assert_wrong("{to: a, mood: }", "1:15: a value is missing; give [P, A, D]");
    assert_wrong("{reset: a, every: 5}", "1:19: every needs a unit");
    assert_wrong("{times: 100000, steps: {reset: a, times: 1000}}",
                 "1:42: with the blocks around it, this repeats 100000000 times");
}

static void a_refusal_is_shown_within_the_step(void **state)
{
    (void)state;
    const char *cases[][3] = {
        {"{tag: BadEvent, to: [a, b]}", "to/1", "1:25:"},
        {"{to: a, feel: {joy: 1, fear: 2}}", "levels/1/intensity", "1:30:"},
        {"{spawn: w, personality: {openness: 2}}", "profile/personality/openness", "1:36:"},
        {"{to: a, appraise: {appeal: 2}}", "appeal", "1:28:"},
        {"{apply: {characters: {a: {vary: 9}}}}", "characters/a/vary", "1:33:"},
        {"{remove: nobody}", "", "1:10:"},
        {"{tag: BadEvent}", "to", "1:1:"},
    };
    for (size_t i = 0; i < AF_COUNT(cases); i++) {
        af_error error = refusal_at(cases[i][1]);
        af_blame_step(parsed(cases[i][0]), &error, &mistake);
        assert_mistake(cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_actors_and_a_reveal_with_to_are_written_as_they_were_given),
        cmocka_unit_test(the_keyword_and_its_siblings_fill_one_event),
        cmocka_unit_test(a_social_step_starts_with_whom_or_what_it_is_about),
        cmocka_unit_test(a_word_that_is_both_a_step_and_a_field_is_told_by_its_company),
        cmocka_unit_test(repeats_unroll_with_a_wait_after_each),
        cmocka_unit_test(a_wrong_step_names_its_place_and_its_fix),
        cmocka_unit_test(a_refusal_is_shown_within_the_step),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
