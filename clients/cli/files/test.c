/* affect test: finds stories, and has each one played and reported. */
#include <fts.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/report.h"

typedef struct {
    af_private_daemon daemon; /* Opened for the first story that needs it. */
    af_report report;
    bool daemon_failed, cannot_go_on;
} session;

static void test_story(session *run, const char *path, const af_node *document)
{
    af_arena arena = {0};
    af_story story;
    af_fault fault;
    bool sound = af_story_read(&arena, path, document, &story, &fault);
    af_verdict verdict = {path, story.name, .place = story.place};
    if (sound && !run->daemon.client && !af_private_daemon_open(&run->daemon)) {
        run->cannot_go_on = true;
        sound = af_mistaken(&fault.mistake, story.place, "there is no daemon to play it on");
    }
    if (!sound)
        af_verdict_add(&arena, &verdict, &fault);
    bool usable = !sound || af_story_play(&story, &run->daemon, &arena, &verdict);
    af_verdict_allow_miss(&arena, &verdict, story.known_miss);
    af_report_add(&run->report, &verdict);
    if (!usable) {
        run->daemon_failed = true;
        af_private_daemon_close(&run->daemon);
    }
    af_arena_free(&arena);
}

/* A file that gives no stories counts as one that failed. */
static void fail_file(session *run, const af_fault *fault)
{
    af_failure failure = {.fault = *fault};
    af_report_add(&run->report, &(af_verdict){fault->path, fault->path, fault->mistake.place, 1,
                                              .failures = &failure});
}

static void test_file(session *run, const char *path, bool named)
{
    af_arena arena = {0};
    af_fault fault;
    const af_node *documents = af_source_read(&arena, path, &fault);
    if (documents && af_source_require_stories(documents, &fault)) {
        for (size_t i = 0; i < documents->count && !run->cannot_go_on; i++)
            test_story(run, path, documents->items[i]);
    } else if (!documents || named) {
        fail_file(run, &fault);
    }
    af_arena_free(&arena);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static void test_path(session *run, char *path)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL, by_name);
    if (!walk)
        test_file(run, path, true);
    for (FTSENT *entry; walk && !run->cannot_go_on && (entry = fts_read(walk));) {
        bool named = entry->fts_level == FTS_ROOTLEVEL;
        int kind = entry->fts_info;
        if (!named && *entry->fts_name == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR) {
            af_fault fault = {.path = entry->fts_path};
            af_mistake_set(&fault.mistake, (af_place){0}, "cannot be read: %s",
                           strerror(entry->fts_errno));
            fail_file(run, &fault);
        } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC &&
                   (named || af_source_has_extension(entry->fts_name))) {
            test_file(run, entry->fts_path, named);
        }
    }
    if (walk)
        fts_close(walk);
}

static int run_test(const af_cli *cli)
{
    session run = {.report = af_report_start(cli->json)};
    bool found_all = true;
    for (int i = 0; i < cli->argument_count && !run.cannot_go_on; i++) {
        size_t before = run.report.passed + run.report.failed + run.report.missed;
        test_path(&run, cli->arguments[i]);
        if (run.report.passed + run.report.failed + run.report.missed == before) {
            found_all = false;
            af_cli_fail("found no story in %s; stories are .yaml, .yml or .json files with `steps`",
                        cli->arguments[i]);
        }
    }
    bool clean = af_private_daemon_close(&run.daemon) && !run.daemon_failed;
    af_report_finish(&run.report);
    return clean && found_all && !run.report.failed ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_test = {
    .name = "test",
    .summary = "play stories on a private daemon, and check what they expect",
    .usage = "FILE_OR_FOLDER...",
    .details = "Folders are searched in depth, and world files in them are passed over.\n"
               "Each story gets a fresh world on a manual clock. No running daemon is touched.",
    .example = "affect test stories/",
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .run = run_test,
};
