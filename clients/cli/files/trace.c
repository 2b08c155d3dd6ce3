/* affect trace: plays a story's events, and samples every character at even times. */
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/stage.h"
#include "clients/cli/files/story.h"
#include "clients/cli/files/timeline.h"
#include "clients/cli/files/trace_rows.h"
#include "clients/cli/readings.h"

#define NOT_GIVEN UINT64_MAX

enum {
    SAMPLES_MAX = 10000000,
    DEFAULT_SAMPLES_MAX = 1000,
    AFTERMATH_MS = 2 * AF_MINUTE_MS, /* A feeling's default lifetime. */
};

typedef struct {
    af_stage stage;
    bool json;
    af_timeline *timeline; /* NULL unless it is to be drawn. */
    size_t edges;
    json_t *who; /* For each name that was asked for, whether it has been seen. */
    uint64_t every_ms, until_ms;
    uint64_t now_ms, next_sample_ms;
} tracer;

static bool is_wait(const af_step *step)
{
    return step->event && step->event->kind_case == AF_EVENT__KIND_WAIT_MS;
}

/* Keeps those who were asked for. */
static void narrow(tracer *trace, AfListing *sample)
{
    size_t kept = 0;
    for (size_t i = 0; i < sample->n_characters; i++) {
        bool asked = json_object_get(trace->who, sample->characters[i]->name);
        if (asked)
            json_object_set_new(trace->who, sample->characters[i]->name, json_true());
        if (asked || !json_object_size(trace->who))
            sample->characters[kept++] = sample->characters[i];
    }
    sample->n_characters = kept;
}

static bool take_sample(tracer *trace, af_place place, af_mistake *mistake)
{
    AfListing *sample = af_stage_flush(&trace->stage, mistake)
                            ? af_stage_list(&trace->stage, place, mistake)
                            : NULL;
    if (!sample)
        return false;
    narrow(trace, sample);
    af_listing_sort(sample);
    if (trace->timeline)
        return af_timeline_sample(trace->timeline, sample) ||
               af_mistaken(mistake, place, "a picture holds %d characters; choose them with --who",
                           AF_TIMELINE_CAST_MAX);
    if (trace->json)
        af_cli_json(&sample->base);
    else
        af_trace_print_rows(sample);
    return true;
}

/* A picture also samples just before and after steps, so that what they do shows as a jump. */
static bool take_edge(tracer *trace, af_place place, af_mistake *mistake)
{
    return !trace->timeline || trace->edges++ >= AF_TIMELINE_SAMPLES_MAX ||
           take_sample(trace, place, mistake);
}

static bool wait_until(tracer *trace, uint64_t time_ms, af_place place, af_mistake *mistake)
{
    if (time_ms == trace->now_ms)
        return true;
    af_node *node = af_node_map(&trace->stage.arena);
    node->place = place;
    af_step wait = {node, .event = AF_NEW(&trace->stage.arena, event)};
    wait.event->kind_case = AF_EVENT__KIND_WAIT_MS;
    wait.event->wait_ms = time_ms - trace->now_ms;
    trace->now_ms = time_ms;
    return af_stage_add(&trace->stage, &wait, mistake);
}

static bool is_over(const tracer *trace)
{
    return trace->next_sample_ms > trace->until_ms || ferror(stdout);
}

/* Samples on the way, but not at `end_ms`, where more steps may follow. False once it is over. */
static bool pass_time(tracer *trace, uint64_t end_ms, af_place place, af_mistake *mistake)
{
    if (!take_edge(trace, place, mistake))
        return false;
    for (; trace->next_sample_ms < end_ms && !is_over(trace);
         trace->next_sample_ms += trace->every_ms)
        if (!wait_until(trace, trace->next_sample_ms, place, mistake) ||
            !take_sample(trace, place, mistake))
            return false;
    return !is_over(trace) && wait_until(trace, end_ms, place, mistake) &&
           take_edge(trace, place, mistake);
}

/* A story's own steps change no character, so all but `in` are passed over. Only the first world
 * is sampled, by its own clock. */
static bool trace_step(void *context, const af_step *step, af_mistake *mistake)
{
    tracer *trace = context;
    if (step->own == &af_story_steps[AF_STEP_IN] && !af_stage_enter(&trace->stage, step, mistake))
        return false;
    if (is_wait(step) && trace->stage.world == trace->stage.story->worlds)
        return pass_time(trace, trace->now_ms + step->event->wait_ms, step->node->place, mistake);
    if (step->event && trace->timeline && trace->stage.world == trace->stage.story->worlds)
        af_timeline_mark(trace->timeline, trace->now_ms, step->node);
    if (step->event)
        return af_stage_add(&trace->stage, step, mistake);
    if (!trace->stage.events.count)
        af_arena_reset(&trace->stage.arena);
    return true;
}

static int play(tracer *trace, const af_story *story)
{
    af_venue venue = {.client = af_engine_client()};
    af_fault fault = {.path = story->path};
    af_walk walk = {&trace->stage.arena, trace_step, trace, .own = af_story_steps};
    trace->stage.venue = &venue;
    if (af_stage_open(&trace->stage, story, &fault)) {
        if (!trace->json && !trace->timeline)
            af_trace_print_header();
        if (af_walk_steps(&walk, story->steps, &fault.mistake) &&
            af_stage_send(&trace->stage, &fault.mistake)) {
            trace->stage.world = story->worlds;
            pass_time(trace, UINT64_MAX, story->place, &fault.mistake);
        }
    }
    if (!is_over(trace))
        af_fault_print(&fault);
    af_stage_close(&trace->stage);
    af_venue_close(&venue);
    return is_over(trace) ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

typedef struct {
    af_arena arena;
    uint64_t ms;
} stopwatch;

static bool time_step(void *context, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    stopwatch *watch = context;
    watch->ms = AF_LESSER(watch->ms + (is_wait(step) ? step->event->wait_ms : 0), AF_TIME_MS_MAX);
    af_arena_reset(&watch->arena);
    return true;
}

static uint64_t length_ms(const af_story *story)
{
    stopwatch watch = {0};
    af_walk walk = {&watch.arena, time_step, &watch, .own = af_story_steps};
    af_walk_steps(&walk, story->steps, &(af_mistake){0}); /* Playing it finds any mistake. */
    af_arena_free(&watch.arena);
    return watch.ms;
}

static uint64_t default_every_ms(uint64_t until_ms)
{
    static const uint64_t choices[] = {AF_SECOND_MS,      10 * AF_SECOND_MS, AF_MINUTE_MS,
                                       10 * AF_MINUTE_MS, AF_HOUR_MS,        AF_DAY_MS};
    for (size_t i = 0; i < AF_COUNT(choices); i++)
        if (until_ms / choices[i] <= DEFAULT_SAMPLES_MAX)
            return choices[i];
    return (until_ms / DEFAULT_SAMPLES_MAX / AF_DAY_MS + 1) * AF_DAY_MS;
}

static int require_all_seen(json_t *who)
{
    const char *name;
    json_t *seen;
    json_object_foreach (who, name, seen)
        if (json_is_false(seen))
            return af_cli_fail("no sample has a character \"%s\"", name);
    return AF_EXIT_DONE;
}

static int trace_story(const af_cli *cli, tracer *trace, const af_story *story)
{
    if (trace->until_ms == NOT_GIVEN)
        trace->until_ms = length_ms(story) + AFTERMATH_MS;
    if (trace->every_ms == NOT_GIVEN)
        trace->every_ms = default_every_ms(trace->until_ms);
    unsigned limit = trace->timeline ? AF_TIMELINE_SAMPLES_MAX : SAMPLES_MAX;
    if (trace->until_ms / trace->every_ms > limit)
        return af_cli_misuse(cli, "too many samples; the limit is %u, so raise --every", limit);
    if (play(trace, story) || require_all_seen(trace->who))
        return AF_EXIT_FAILED;
    if (trace->timeline)
        af_timeline_draw(stdout, trace->timeline, story->name, trace->until_ms);
    return AF_EXIT_DONE;
}

/* The one with that name or, with none, the only one. NULL after listing those there are. */
static const af_node *choose_story(af_arena *arena, const char *path, const af_node *documents,
                                   const char *name)
{
    for (size_t i = 0; i < documents->count; i++)
        if (name ? strcmp(name, af_story_name(arena, path, documents->items[i])) == 0
                 : documents->count == 1)
            return documents->items[i];
    af_cli_fail(name ? "%s has no story of that name; it has:"
                     : "%s has several stories; choose one with --story NAME:",
                path);
    for (size_t i = 0; i < documents->count; i++)
        af_cli_line(stderr, "  %s", af_story_name(arena, path, documents->items[i]));
    return NULL;
}

static int trace_file(const af_cli *cli, tracer *trace, af_arena *arena)
{
    const char *path = cli->arguments[0];
    af_fault fault;
    const af_node *documents = af_source_read(arena, path, &fault);
    if (!documents || !af_source_require_stories(documents, &fault))
        return af_fault_print(&fault);
    const af_node *document = choose_story(arena, path, documents, af_cli_option(cli, "story"));
    if (!document)
        return AF_EXIT_USAGE;
    af_story story;
    return af_story_read(arena, path, document, AF_MIDDLE_VARIANT, &story, &fault)
               ? trace_story(cli, trace, &story)
               : af_fault_print(&fault);
}

static int run_trace(const af_cli *cli)
{
    tracer trace = {.json = cli->json, .every_ms = NOT_GIVEN, .until_ms = NOT_GIVEN};
    if (!af_cli_duration(cli, "every", &trace.every_ms) ||
        !af_cli_duration(cli, "until", &trace.until_ms))
        return AF_EXIT_USAGE;
    if (!trace.every_ms)
        return af_cli_misuse(cli, "--every is 0; use 1ms or more");
    af_timeline timeline = {0};
    trace.timeline = af_cli_option(cli, "svg") ? &timeline : NULL;
    if (trace.timeline && trace.json)
        return af_cli_misuse(cli, "choose one of --svg and --json");
    af_arena arena = {0};
    char **names;
    trace.who = json_object();
    for (size_t i = af_cli_names(cli, "who", &arena, &names); i-- > 0;)
        json_object_set_new_nocheck(trace.who, names[i], json_false());
    int status = trace_file(cli, &trace, &arena);
    json_decref(trace.who);
    af_timeline_free(&timeline);
    af_arena_free(&arena);
    return status;
}

const af_verb af_verb_trace = {
    .name = "trace",
    .summary = "play a story, and print each character's mood and emotions over time",
    .usage = "STORY [--svg] [--who NAME]... [--every DURATION] [--until DURATION] [--story NAME]",
    .details = "Samples start at time 0, and each comes after the steps of its instant. The story\n"
               "plays in the command itself, and what it expects is not checked.",
    .example = "affect trace quarrel.yaml --every 500ms --until 90s > quarrel.csv\n"
               "affect trace quarrel.yaml --svg --who ann,bob > quarrel.svg",
    .options = {{"svg", NULL, "draw a timeline with the steps marked, in place of CSV"},
                {"who", "NAME", "only this character; may be repeated"},
                {"every", "DURATION", "between samples (default: 1s, or more for a long trace)"},
                {"until", "DURATION", "the time of the last sample (default: 2m past the story)"},
                {"story", "NAME", "which one, in a file with several"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .is_offline = true,
    .is_worldless = true,
    .run = run_trace,
};
