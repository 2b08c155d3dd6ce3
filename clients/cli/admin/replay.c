/* affect replay: plays a story under its own definition and under another, and compares them. */
#include <math.h>
#include <string.h>

#include "clients/cli/admin/differences.h"
#include "clients/cli/files/story.h"
#include "clients/cli/table.h"

enum { BATCH_EVENTS_MAX = 2048, SAMPLES = 20, AFTERMATH_MS = AF_MINUTE_MS };

/* A step that only one side refuses. */
typedef struct {
    uint32_t line;
    int side;
    const char *message;
} dispute;

typedef struct {
    af_arena arena, batch_arena;
    af_story story;
    af_rehearsal worlds[AF_SIDES];
    af_differences differences;
    AF_ARRAY(AfEvent *) events;
    AF_ARRAY(uint32_t) lines; /* Of each event's step. */
    AF_ARRAY(dispute) disputes;
    uint64_t now_ms, every_ms, due_ms; /* The last two are of samples. */
} replay;

static bool flush(replay *r)
{
    const char **refusals[AF_SIDES];
    for (int side = 0; side < AF_SIDES; side++)
        if (!(refusals[side] = af_rehearse(&r->worlds[side], r->events.items, r->events.count, NULL,
                                           &r->batch_arena)))
            return false;
    for (size_t i = 0; i < r->events.count; i++) {
        int side = refusals[AF_AFTER][i] ? AF_AFTER : AF_BEFORE;
        if (!refusals[AF_BEFORE][i] != !refusals[AF_AFTER][i])
            AF_PUSH(&r->disputes) =
                (dispute){r->lines.items[i], side, af_arena_text(&r->arena, refusals[side][i])};
    }
    r->events.count = r->lines.count = 0;
    af_arena_reset(&r->batch_arena);
    return true;
}

static bool add(replay *r, AfEvent *event, uint32_t line)
{
    AF_PUSH(&r->events) = event;
    AF_PUSH(&r->lines) = line;
    return r->events.count < BATCH_EVENTS_MAX || flush(r);
}

static bool sample(replay *r)
{
    r->due_ms = r->now_ms + r->every_ms;
    return flush(r) && af_differences_sample(&r->differences);
}

/* A sample that is due comes before the wait, while what has just happened is fresh. */
static bool pass_time(replay *r, uint64_t ms)
{
    if (ms && r->now_ms >= r->due_ms && !sample(r))
        return false;
    AfEvent *wait = AF_NEW(&r->batch_arena, event);
    wait->kind_case = AF_EVENT__KIND_WAIT_MS;
    wait->wait_ms = ms;
    r->now_ms += ms;
    return add(r, wait, 0);
}

static bool play_step(void *context, const af_step *given, af_mistake *mistake)
{
    replay *r = context;
    af_step step = *given;
    if (af_step_is_trial(given) && !af_trial_read(&r->batch_arena, given, &step, mistake))
        return false;
    if (!step.event)
        return true;
    return step.event->kind_case == AF_EVENT__KIND_WAIT_MS
               ? pass_time(r, step.event->wait_ms)
               : add(r, step.event, step.node->place.line);
}

static bool measure_step(void *context, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    replay *r = context;
    if (step->event && step->event->kind_case == AF_EVENT__KIND_WAIT_MS)
        r->every_ms += step->event->wait_ms;
    af_arena_reset(&r->batch_arena);
    return true;
}

static bool play(replay *r, af_fault *fault)
{
    af_walk walk = {&r->batch_arena, measure_step, r, .own = af_story_steps};
    fault->path = r->story.path;
    if (!r->every_ms) {
        af_walk_steps(&walk, r->story.steps, &fault->mistake);
        r->every_ms /= SAMPLES;
    }
    walk.visit = play_step;
    return af_walk_steps(&walk, r->story.steps, &fault->mistake) && sample(r) &&
           pass_time(r, AFTERMATH_MS) && sample(r);
}

static void share_outputs(replay *r, const AfDefinition *before, const AfDefinition *after)
{
    for (size_t i = 0; i < before->n_outputs; i++)
        for (size_t k = 0; k < after->n_outputs; k++)
            if (strcmp(before->outputs[i]->key, after->outputs[k]->key) == 0)
                AF_APPEND(&r->arena, &r->differences, outputs) = before->outputs[i]->key;
}

static bool define(replay *r, int side, const af_written_world *world, AfDefinition definition,
                   af_fault *fault)
{
    af_error error;
    bool ok = af_rehearsal_open(&r->worlds[side], definition, &r->arena, &error);
    if (!ok)
        af_world_blame(world, &error, fault);
    return ok;
}

/* The changed file may still use names that the game has renamed. */
static bool open_worlds(replay *r, af_client *client, const af_written_world *changed,
                        af_fault *fault)
{
    const af_written_world *recorded = &r->story.worlds->written;
    AfDefinition renames = AF_DEFINITION__INIT;
    renames.n_renamed = recorded->definition->n_renamed;
    renames.renamed = recorded->definition->renamed;
    r->worlds[AF_BEFORE] = (af_rehearsal){client, "before"};
    r->worlds[AF_AFTER] = (af_rehearsal){client, "after"};
    share_outputs(r, recorded->definition, changed->definition);
    return define(r, AF_BEFORE, recorded, *recorded->definition, fault) &&
           (!renames.n_renamed || define(r, AF_AFTER, recorded, renames, fault)) &&
           define(r, AF_AFTER, changed, *changed->definition, fault);
}

static bool read_files(replay *r, const af_cli *cli, af_written_world *changed, af_fault *fault)
{
    const char *path = cli->arguments[0], *against = af_cli_option(cli, "against");
    const af_node *documents = af_source_read(&r->arena, path, fault);
    if (!documents || !af_source_require_stories(documents, fault) ||
        !af_story_read(&r->arena, path, documents->items[0], 0, &r->story, fault))
        return false;
    if (documents->count > 1 || r->story.n_worlds > 1)
        return af_mistaken(&fault->mistake, r->story.place,
                           "replay takes one story in one world, as `affect record` writes it");
    return (documents = af_source_read(&r->arena, against, fault)) &&
           af_world_from_file(&r->arena, against, documents, changed, fault);
}

static void print_json(const replay *r, const af_difference *ranked, size_t count)
{
    json_t *steps = json_array(), *differences = json_array();
    AF_EACH (step, &r->disputes)
        json_array_append_new(steps,
                              json_pack("{sI ss ss}", "line", (json_int_t)step->line, "refused",
                                        step->side ? "after" : "before", "message", step->message));
    for (const af_difference *d = ranked; d < ranked + count; d++)
        json_array_append_new(
            differences,
            json_pack("{sf ss ss ss sI ss ss}", "size", round(d->size * 1e6) / 1e6, "who", d->who,
                      "toward", d->toward, "what", d->what, "time_ms", (json_int_t)d->time_ms,
                      "before", d->values[AF_BEFORE], "after", d->values[AF_AFTER]));
    af_cli_json_take(json_pack("{so so}", "steps", steps, "differences", differences));
}

static void print_omitted(size_t count, size_t limit)
{
    if (count > limit)
        printf("and %zu more; --limit shows them\n", count - limit);
}

static void print_report(const replay *r, const af_difference *ranked, size_t count, size_t limit)
{
    for (size_t i = 0; i < AF_LESSER(r->disputes.count, limit); i++) {
        const dispute *step = &r->disputes.items[i];
        af_cli_line(stdout, "%s:%u: %s refused: %s", r->story.path, step->line,
                    step->side == AF_AFTER ? "now" : "no longer", step->message);
    }
    print_omitted(r->disputes.count, limit);
    af_table table = {0};
    if (count)
        af_table_titles(&table, (const char *[]){"SIZE", "WHO", "WHAT", "TOWARD", "AT", "BEFORE",
                                                 "AFTER", NULL});
    for (const af_difference *d = ranked; d < ranked + AF_LESSER(count, limit); d++) {
        AF_TABLE_ADDF(&table, AF_PLAIN, "%.2f", d->size);
        af_table_add(&table, AF_BOLD, d->who);
        af_table_add(&table, AF_PLAIN, d->what);
        af_table_add(&table, AF_PLAIN, d->toward);
        af_table_add(&table, AF_DIM, af_time_text(d->time_ms).text);
        af_table_add(&table, AF_PLAIN, d->values[AF_BEFORE]);
        af_table_add(&table, AF_PLAIN, d->values[AF_AFTER]);
        af_table_end_row(&table);
    }
    af_table_print(&table);
    af_table_free(&table);
    print_omitted(count, limit);
    if (!count && !r->disputes.count)
        puts("nothing differs");
}

static bool compare(const af_cli *cli, replay *r, size_t limit)
{
    af_private_daemon daemon = {0};
    af_written_world changed;
    af_fault fault = {0};
    bool ok = read_files(r, cli, &changed, &fault) && af_private_daemon_open(&daemon) &&
              open_worlds(r, daemon.client, &changed, &fault) && play(r, &fault);
    if (ok) {
        af_difference *ranked;
        size_t count = af_differences_ranked(&r->differences, &r->arena, &ranked);
        if (cli->json)
            print_json(r, ranked, count);
        else
            print_report(r, ranked, count, limit);
    } else if (*fault.mistake.text) {
        af_fault_print(&fault);
    }
    return af_private_daemon_close(&daemon) && ok;
}

static int run_replay(const af_cli *cli)
{
    replay r = {.differences = {r.worlds, .threshold = 0.01}};
    uint32_t limit = 20;
    if (!af_cli_option(cli, "against"))
        return af_cli_misuse(cli, "name the changed world file with --against");
    if (!af_cli_duration(cli, "every", &r.every_ms) ||
        !af_cli_number(cli, "threshold", 0, 1, &r.differences.threshold) ||
        !af_cli_count(cli, "limit", 1, UINT32_MAX, &limit))
        return AF_EXIT_USAGE;
    if (af_cli_option(cli, "every") && !r.every_ms)
        return af_cli_misuse(cli, "--every is 0; use 1ms or more");
    bool ok = compare(cli, &r, limit);
    af_differences_free(&r.differences);
    free(r.events.items);
    free(r.lines.items);
    free(r.disputes.items);
    af_arena_free(&r.batch_arena);
    af_arena_free(&r.arena);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_replay = {
    .name = "replay",
    .summary = "play a recording against a changed world, and show what would differ",
    .usage = "RECORDING --against WORLD [--every DURATION] [--threshold X] [--limit N]",
    .details =
        "It lists the steps that only one of them refuses, then the moods, dominant emotions,\n"
        "opinions and outputs that differ, largest first. No running daemon is touched.",
    .example = "affect replay evening.yaml --against village.yaml",
    .options = {{"against", "WORLD", "the changed world file"},
                {"every", "DURATION", "between comparisons (default: a twentieth of its length)"},
                {"threshold", "X", "the smallest difference to show (default: 0.01)"},
                {"limit", "N", "lines of each kind (default: 20); --json gives all"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .is_worldless = true,
    .run = run_replay,
};
