/* affect replay: plays a story, or a live world's history, under its own definition and under
 * another, and compares them. */
#include "clients/cli/files/story.h"
#include "clients/cli/moment.h"
#include "clients/cli/past/playback.h"

static bool play_step(void *context, const af_step *given, af_mistake *mistake)
{
    af_comparison *c = context;
    af_step step = *given;
    if (af_step_is_trial(given) && !af_trial_read(&c->batch_arena, given, &step, mistake))
        return false;
    return !step.event || af_comparison_play(c, step.event, step.node->place.line);
}

static bool measure_step(void *context, const af_step *step, af_mistake *mistake)
{
    (void)mistake;
    af_comparison *c = context;
    if (step->event && step->event->kind_case == AF_EVENT__KIND_WAIT_MS)
        c->every_ms += step->event->wait_ms;
    af_arena_reset(&c->batch_arena);
    return true;
}

static bool play(af_comparison *c, const af_story *story, af_fault *fault)
{
    af_walk walk = {&c->batch_arena, measure_step, c, .own = af_story_steps};
    fault->path = story->path;
    if (!c->every_ms) {
        af_walk_steps(&walk, story->steps, &fault->mistake);
        c->every_ms /= AF_SAMPLES_DEFAULT;
    }
    walk.visit = play_step;
    return af_walk_steps(&walk, story->steps, &fault->mistake) && af_comparison_end(c);
}

/* The changed file may still use names that the game has renamed. */
static bool open_worlds(af_comparison *c, af_client *client, const af_written_world *recorded,
                        const af_written_world *changed, af_fault *fault)
{
    AfDefinition renames = AF_DEFINITION__INIT;
    renames.n_renamed = recorded->definition->n_renamed;
    renames.renamed = recorded->definition->renamed;
    af_comparison_begin(c, client, recorded->definition, changed->definition);
    return af_comparison_define(c, AF_BEFORE, recorded, *recorded->definition, fault) &&
           (!renames.n_renamed || af_comparison_define(c, AF_AFTER, recorded, renames, fault)) &&
           af_comparison_define(c, AF_AFTER, changed, *changed->definition, fault);
}

static bool read_story(af_arena *arena, const char *path, af_story *story, af_fault *fault)
{
    const af_node *documents = af_source_read(arena, path, fault);
    if (!documents || !af_source_require_stories(documents, fault) ||
        !af_story_read(arena, path, documents->items[0], 0, story, fault))
        return false;
    return (documents->count == 1 && story->n_worlds <= 1) ||
           af_mistaken(&fault->mistake, story->place,
                       "replay takes one story in one world, as `affect record` writes it");
}

static bool read_changed(af_arena *arena, const af_cli *cli, af_written_world *changed,
                         af_fault *fault)
{
    const char *path = af_cli_option(cli, "against");
    const af_node *documents = af_source_read(arena, path, fault);
    return documents && af_world_from_file(arena, path, documents, changed, fault);
}

static bool replay_story(const af_cli *cli, af_comparison *c, af_client *engine, af_fault *fault)
{
    af_story story;
    af_written_world changed;
    return read_story(&c->arena, cli->arguments[0], &story, fault) &&
           read_changed(&c->arena, cli, &changed, fault) &&
           open_worlds(c, engine, &story.worlds->written, &changed, fault) &&
           play(c, &story, fault);
}

static bool replay_history(const af_cli *cli, const AfMoment *since, af_comparison *c,
                           af_client *engine, af_fault *fault)
{
    af_written_world changed;
    af_client *live = read_changed(&c->arena, cli, &changed, fault) ? af_cli_connect(cli) : NULL;
    bool ok = live && af_play_back(c, live, engine, since, &changed, fault);
    af_client_close(live);
    return ok;
}

static bool compare(const af_cli *cli, const AfMoment *since, af_comparison *c, size_t limit)
{
    af_client *engine = af_engine_client();
    af_fault fault = {0};
    bool ok = since->kind_case ? replay_history(cli, since, c, engine, &fault)
                               : replay_story(cli, c, engine, &fault);
    if (ok)
        af_comparison_print(c, cli, cli->argument_count ? cli->arguments[0] : NULL, limit);
    else if (*fault.mistake.text)
        af_fault_print(&fault);
    af_client_close(engine);
    return ok;
}

static int run_replay(const af_cli *cli)
{
    af_comparison c = {.differences.threshold = 0.01};
    AfMoment since = AF_MOMENT__INIT;
    uint32_t limit = 20;
    if (!af_cli_option(cli, "since") == !cli->argument_count)
        return af_cli_misuse(cli, "give either a recording or --since");
    if (cli->argument_count && cli->world_is_given)
        return af_cli_misuse(cli, "replay takes no --world with a recording, which has its own");
    if (!af_cli_option(cli, "against"))
        return af_cli_misuse(cli, "name the changed world file with --against");
    if (!af_cli_since(cli, "since", &since) || !af_cli_duration(cli, "every", &c.every_ms) ||
        !af_cli_number(cli, "threshold", 0, 1, &c.differences.threshold) ||
        !af_cli_count(cli, "limit", 1, UINT32_MAX, &limit))
        return AF_EXIT_USAGE;
    if (af_cli_option(cli, "every") && !c.every_ms)
        return af_cli_misuse(cli, "--every is 0; use 1ms or more");
    bool ok = compare(cli, &since, &c, limit);
    af_comparison_free(&c);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_replay = {
    .name = "replay",
    .summary = "play a recording or the history against a changed world, and compare",
    .usage = "RECORDING --against WORLD [--every DURATION] [--threshold X] [--limit N]\n"
             "--since DURATION --against WORLD [--every DURATION] [--threshold X] [--limit N]",
    .details =
        "It lists the steps that only one of them refuses, then the moods, dominant emotions,\n"
        "opinions and outputs that differ, largest first. A recording needs no running daemon.\n"
        "--since starts from the live world as it was then, and only reads from its daemon.",
    .example = "affect replay evening.yaml --against village.yaml\n"
               "affect replay --since 2h --against village.yaml",
    .options = {{"against", "WORLD", "the changed world file"},
                {"since", "DURATION", "what really happened from this long ago, or from 0:10:00"},
                {"every", "DURATION", "between comparisons (default: a twentieth of its length)"},
                {"threshold", "X", "the smallest difference to show (default: 0.01)"},
                {"limit", "N", "lines of each kind (default: 20); --json gives all"}},
    .arguments_max = 1,
    .run = run_replay,
};
