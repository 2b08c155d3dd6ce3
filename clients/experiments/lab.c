#include "clients/experiments/lab.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

enum { COHORT_MAX = 500 }; /* Subjects in one world. */
#define DISTRACTION_CHANCE 0.1
#define MOOD_ROUNDING 1e-9

/* What all three tasks share. The half-life holds each subject at the mood that it is given. */
static const char world_format[] =
    "seed: %" PRIu64 "\n"
    "clock: manual\n"
    "saved: false\n"
    "characters:\n"
    "  s: {count: %zu, mood: {half_life: 36500d}, mood_gains: {%s}}\n"
    "concepts:\n"
    "  distraction: {uses: 5}\n"
    "%s%s%s%s";

typedef struct {
    af_lab *lab;
    const af_design *design;
    af_curve *curve;
    size_t first, count; /* Among all the design's subjects. */
    af_subject *items;
    char *world;
    af_arena kept, scratch;
    af_error *error;
} cohort;

static AfReply *call(cohort *c, AfRequest request)
{
    request.world = c->world;
    return af_client_call(c->lab->client, &request, &c->scratch, c->error);
}

/* The memories that compete with the task for the subject's mind. */
static const char *background(af_arena *arena)
{
    const char *text = "";
    for (int tenths = -10; tenths <= 10; tenths++)
        if (abs(tenths) >= 5)
            text = af_arena_printf(arena, "%s  %s%d: {valence: %g, uses: 5}\n", text,
                                   tenths < 0 ? "sorrow" : "delight", abs(tenths), tenths / 10.0);
    return text;
}

static bool create_world(cohort *c)
{
    const af_task *task = c->design->task;
    const char *text = af_arena_printf(&c->scratch, world_format, (uint64_t)nrand48(c->lab->dice),
                                       c->count, c->design->gains, background(&c->scratch),
                                       task->concepts, task->decisions ? "decisions:\n" : "",
                                       task->decisions ? task->decisions : "");
    af_mistake mistake;
    const af_node *documents = af_yaml_read(&c->scratch, text, strlen(text), &mistake);
    AfApply apply = AF_APPLY__INIT;
    if (!documents || !(apply.definition = af_read_message(&c->scratch, &af_definition__descriptor,
                                                           documents->items[0], &mistake)))
        return af_fail(c->error, AF_CODE_INVALID, "in the task's world: %s", mistake.text);
    return call(c, AF_REQUEST_OF(APPLY, apply, &apply));
}

static AfEvent *add_event(cohort *c, AfPublish *batch, AfEvent__KindCase kind)
{
    AfEvent *event = AF_NEW(&c->scratch, event);
    event->kind_case = kind;
    AF_APPEND(&c->scratch, batch, events) = event;
    return event;
}

/* NULL unless every event was applied and every question answered. */
static const AfPublished *publish(cohort *c, AfPublish *batch)
{
    const AfReply *reply = call(c, AF_REQUEST_OF(PUBLISH, publish, batch));
    if (!reply)
        return NULL;
    const AfPublished *published = reply->published;
    const AfError *fault = published->n_refusals ? published->refusals[0]->error : NULL;
    for (size_t i = 0; !fault && published->answers && i < published->answers->n_answers; i++)
        if (published->answers->answers[i]->kind_case == AF_ANSWER__KIND_ERROR)
            fault = published->answers->answers[i]->error;
    if (fault)
        af_error_from_message(c->error, fault);
    return fault ? NULL : published;
}

static size_t mood_of(const cohort *c, const af_subject *subject)
{
    return (c->first + (size_t)(subject - c->items)) / c->design->runs;
}

static bool enrol(cohort *c)
{
    AfPublish batch = AF_PUBLISH__INIT;
    AF_NEW_ARRAY(&c->kept, c->items, c->count);
    for (size_t i = 0; i < c->count; i++) {
        af_subject *subject = &c->items[i];
        subject->name = af_arena_printf(&c->kept, "s%zu", i + 1);
        subject->run = (c->first + i) % c->design->runs;
        subject->state = af_arena_alloc(&c->kept, c->design->task->state_size);
        AfSetMood *set = AF_NEW(&c->scratch, set_mood);
        AF_APPEND(&c->scratch, set, to) = subject->name;
        set->mood = AF_NEW(&c->scratch, pad);
        set->mood->pleasure = (float)c->curve->items[mood_of(c, subject)].mood;
        add_event(c, &batch, AF_EVENT__KIND_MOOD)->mood = set;
    }
    return publish(c, &batch);
}

AfQuestion *af_turn_ask(af_turn *turn)
{
    AfQuestion *question = AF_NEW(turn->arena, question);
    AF_APPEND(turn->arena, turn->query, questions) = question;
    return question;
}

double af_turn_roll(af_turn *turn)
{
    return erand48(turn->lab->dice);
}

static af_turn begin_turn(cohort *c, af_subject *subject, AfPublish *batch)
{
    af_turn turn = {c->lab,      subject,
                    &c->scratch, AF_NEW(&c->scratch, think),
                    batch->then, .first_question = batch->then->n_questions};
    AF_APPEND(&c->scratch, turn.think, who) = subject->name;
    AfQuestion *focus = af_turn_ask(&turn);
    focus->kind_case = AF_QUESTION__KIND_EXPRESSION;
    focus->expression = af_arena_printf(&c->scratch, "attention(%s)", subject->name);
    c->design->task->cue(&turn);
    if (!*turn.think->percept && af_turn_roll(&turn) < DISTRACTION_CHANCE)
        turn.think->percept = "distraction";
    add_event(c, batch, AF_EVENT__KIND_THINK)->think = turn.think;
    return turn;
}

/* Counts those who are still at work afterwards. */
static bool step(cohort *c, size_t *busy)
{
    af_arena_reset(&c->scratch);
    AfPublish batch = AF_PUBLISH__INIT;
    batch.then = AF_NEW(&c->scratch, query);
    batch.then->detail = AF_DETAIL_FULL;
    af_turn *turns = af_arena_alloc(&c->scratch, *busy * sizeof *turns), *end = turns;
    AF_EACH (subject, c)
        if (!subject->done)
            *end++ = begin_turn(c, subject, &batch);
    add_event(c, &batch, AF_EVENT__KIND_WAIT_MS)->wait_ms = AF_SECOND_MS;
    const AfPublished *published = publish(c, &batch);
    for (af_turn *turn = turns; published && turn < end; turn++) {
        AfAnswer *const *answers = published->answers->answers + turn->first_question;
        turn->focus = answers[0]->value->word;
        turn->answers = answers + 1;
        c->design->task->heed(turn);
        *busy -= turn->subject->done;
    }
    return published;
}

static void tally(const cohort *c)
{
    AF_EACH (subject, c) {
        for (int i = 0; i < AF_MEASURES_MAX; i++)
            c->curve->items[mood_of(c, subject)].scores[i] += subject->scores[i];
        c->curve->items[mood_of(c, subject)].trials += subject->trials;
    }
}

static bool run_cohort(cohort *c)
{
    c->world = af_arena_printf(&c->kept, "affect-experiments-%d", (int)getpid());
    if (!create_world(c))
        return false;
    bool ok = enrol(c);
    for (size_t busy = c->count; ok && busy;)
        ok = step(c, &busy);
    tally(c);
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    return call(c, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop)) && ok;
}

bool af_lab_run(af_lab *lab, const af_design *design, af_curve *curve, af_error *error)
{
    *curve = (af_curve){.count = design->moods};
    for (size_t i = 0; i < design->moods; i++)
        curve->items[i].mood = design->reach * (2.0 * (double)i / (double)(design->moods - 1) - 1);
    size_t total = design->moods * design->runs;
    bool ok = true;
    for (size_t first = 0; ok && first < total; first += COHORT_MAX) {
        cohort c = {lab,           design, curve, first, AF_LESSER(total - first, COHORT_MAX),
                    .error = error};
        ok = run_cohort(&c);
        af_arena_free(&c.kept);
        af_arena_free(&c.scratch);
    }
    return ok;
}

double af_curve_mean(const af_curve *curve, int measure, double low, double high)
{
    double score = 0, trials = 0;
    for (size_t i = 0; i < curve->count; i++) {
        double mood = curve->items[i].mood;
        if (mood >= low - MOOD_ROUNDING && mood <= high + MOOD_ROUNDING) {
            score += curve->items[i].scores[measure];
            trials += curve->items[i].trials;
        }
    }
    return score / trials;
}
