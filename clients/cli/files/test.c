/* affect test: finds stories, and has each one played and reported. */
#include <errno.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/folders.h"
#include "clients/cli/files/junit.h"
#include "clients/cli/files/player.h"
#include "clients/cli/files/report.h"
#include "proto/wire/unicode.h"

typedef struct {
    af_venue venue; /* Opened for the first story that needs it. */
    af_report report;
    af_junit junit;
    af_coverage *coverage; /* These two may be NULL. */
    const char *filter;
    const char *argument; /* The one that is being searched. */
    size_t found, chosen;
    bool venue_failed, cannot_go_on;
} session;

/* One variant of a story, played. */
typedef struct {
    af_arena arena;
    af_story story;
    af_verdict verdict;
} trial;

static void try_variant(session *run, const char *path, const af_node *document, size_t variant,
                        trial *one)
{
    af_fault fault;
    bool sound = af_story_read(&one->arena, path, document, variant, &one->story, &fault);
    one->verdict = (af_verdict){path, one->story.name, .place = one->story.place};
    if (sound && !run->venue.client && !af_venue_open(&run->venue)) {
        run->cannot_go_on = true;
        sound = af_mistaken(&fault.mistake, one->story.place, "there is no daemon to play it on");
    }
    if (!sound) {
        af_verdict_add(&one->arena, &one->verdict, &fault);
    } else if (!af_story_play(&one->story, &run->venue, run->coverage, &one->arena,
                              &one->verdict)) {
        run->venue_failed = true;
        af_venue_close(&run->venue);
    }
    one->verdict.values = one->verdict.n_failures ? one->story.variant.values : NULL;
}

static void record(session *run, const af_verdict *verdict)
{
    af_report_add(&run->report, verdict);
    af_junit_add(&run->junit, verdict);
}

/* Tells of the first variant that fails, or else of one that cannot be played, which ends it. */
static void test_story(session *run, const char *path, const af_node *document)
{
    double start = af_cli_seconds();
    size_t runs = 0, failed_runs = 0;
    trial told = {0};
    do {
        trial next = {0};
        try_variant(run, path, document, runs++, &next);
        failed_runs += next.verdict.n_failures > 0;
        bool replaces = !told.verdict.n_failures || !af_verdict_is_playable(&next.verdict);
        af_arena_free(replaces ? &told.arena : &next.arena);
        told = replaces ? next : told;
    } while (runs < told.story.variant.count && af_verdict_is_playable(&told.verdict));
    told.verdict.runs = runs;
    told.verdict.failed_runs = failed_runs;
    told.verdict.seconds = af_cli_seconds() - start;
    af_verdict_allow_miss(&told.arena, &told.verdict, told.story.known_miss);
    record(run, &told.verdict);
    af_arena_free(&told.arena);
}

/* A file that gives no stories counts as one that failed. */
static void fail_file(session *run, const af_fault *fault)
{
    af_failure failure = {.fault = *fault};
    run->found++;
    record(run,
           &(af_verdict){fault->path, fault->path, fault->mistake.place, 1, .failures = &failure});
}

static bool is_chosen(session *run, const char *name)
{
    af_arena arena = {0};
    bool chosen = !run->filter || strstr(af_fold(&arena, name, AF_COMPOSED),
                                         af_fold(&arena, run->filter, AF_COMPOSED));
    af_arena_free(&arena);
    run->found++;
    run->chosen += chosen;
    return chosen;
}

static void test_file(session *run, const char *path, bool named)
{
    af_arena arena = {0};
    af_fault fault;
    const af_node *documents = af_source_read(&arena, path, &fault);
    if (documents && af_source_require_stories(documents, &fault)) {
        for (size_t i = 0; i < documents->count && !run->cannot_go_on; i++)
            if (is_chosen(run, af_story_name(&arena, path, documents->items[i])))
                test_story(run, path, documents->items[i]);
    } else if (!documents || named) {
        fail_file(run, &fault);
    }
    af_arena_free(&arena);
}

static bool visit(void *context, const char *path, int failure)
{
    session *run = context;
    bool named = strcmp(path, run->argument) == 0;
    if (failure) {
        af_fault fault = {.path = path};
        af_mistake_set(&fault.mistake, (af_place){0}, "cannot be read: %s", strerror(failure));
        fail_file(run, &fault);
    } else if (named || af_source_has_extension(path)) {
        test_file(run, path, named);
    }
    return !run->cannot_go_on;
}

/* False if an argument has no story, or none has one that is chosen. */
static bool test_paths(session *run, const af_cli *cli)
{
    bool found_all = true;
    for (int i = 0; i < cli->argument_count && !run->cannot_go_on; i++) {
        size_t before = run->found;
        run->argument = cli->arguments[i];
        af_folder_walk(run->argument, visit, run);
        if (run->found == before) {
            found_all = false;
            af_cli_fail("found no story in %s; stories are .yaml, .yml or .json files with `steps`",
                        cli->arguments[i]);
        }
    }
    if (run->filter && !run->chosen)
        return !af_cli_fail("no story has \"%s\" in its name", run->filter);
    return found_all;
}

static bool write_junit(const af_junit *junit, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (file) {
        af_junit_write(junit, file);
        bool written = !ferror(file);
        if (!fclose(file) && written)
            return true;
    }
    return !af_cli_fail("cannot write %s: %s", path, strerror(errno));
}

static int run_test(const af_cli *cli)
{
    const char *junit_path = af_cli_option(cli, "junit");
    if (junit_path && af_source_has_extension(junit_path))
        return af_cli_misuse(cli, "--junit would overwrite %s; name a file such as report.xml",
                             junit_path);
    af_coverage coverage = af_coverage_start();
    session run = {.venue.uses_daemon = af_cli_option(cli, "daemon"),
                   .report = af_report_start(cli->json),
                   .coverage = af_cli_option(cli, "coverage") ? &coverage : NULL,
                   .filter = af_cli_option(cli, "filter")};
    bool clean = test_paths(&run, cli);
    clean &= af_venue_close(&run.venue) && !run.venue_failed;
    clean &= !junit_path || write_junit(&run.junit, junit_path);
    af_report_finish(&run.report, run.coverage);
    af_buffer_free(&run.junit.cases);
    af_coverage_free(&coverage);
    return clean && !run.report.failed ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_test = {
    .name = "test",
    .summary = "play stories, and check what they expect",
    .usage = "FILE_OR_FOLDER... [--filter TEXT] [--junit FILE] [--coverage] [--daemon]",
    .details = "Folders are searched in depth, and world files in them are passed over.\n"
               "Each story gets a fresh world on a manual clock. No running daemon is touched.",
    .example = "affect test stories/\naffect test stories/ --junit report.xml --coverage",
    .options = {{"filter", "TEXT", "only the stories whose names hold this, in any letter case"},
                {"junit", "FILE", "also write a JUnit XML report there"},
                {"coverage", NULL, "list the emotions, moods and acts that never come up"},
                {"daemon", NULL, "play them on a private affectd, which a `crash` really kills"}},
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .takes_files = true,
    .is_offline = true,
    .is_worldless = true,
    .run = run_test,
};
