/* affect load: makes a world of its own, measures a workload in it, and drops it. */
#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "clients/cli/load/pool.h"
#include "clients/cli/load/report.h"
#include "clients/cli/load/summary.h"
#include "clients/cli/load/world.h"
#include "clients/cli/os/os.h"

enum {
    STIR_BATCH = 4096 / AF_REGULARS,
    CONNECTIONS_MAX = 25000,
    WORLDS_MAX = 10000,
    ALL_CHARACTERS = 100000,
    MATURE_DEEDS = 50,
    PAST_DEEDS_MAX = 10000
};

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = true;
}

static bool read_workload(const af_cli *cli, const af_workload **workload)
{
    const char *name = af_cli_option(cli, "workload");
    af_speller speller = {.word = name};
    for (*workload = af_workloads; (*workload)->name; ++*workload) {
        if (!name || af_same_keyword(name, (*workload)->name))
            return true;
        af_speller_offer(&speller, (*workload)->name);
    }
    af_cli_misuse(cli, "unknown workload \"%s\"%s", name, speller.hint);
    return false;
}

static bool read_plan(const af_cli *cli, af_load_plan *plan)
{
    *plan = (af_load_plan){.world_file = af_cli_option(cli, "world-file"),
                           .worlds = 1,
                           .connections = 8,
                           .batch = 256,
                           .in_flight = 8,
                           .seconds = 10};
    if (plan->world_file && af_cli_option(cli, "characters")) {
        af_cli_misuse(cli, "a world file has its own characters; leave out --characters");
        return false;
    }
    if (!read_workload(cli, &plan->workload) ||
        !af_cli_count(cli, "worlds", 1, WORLDS_MAX, &plan->worlds))
        return false;
    if (plan->worlds > 1 && plan->workload->is_town) {
        af_cli_misuse(cli, "the workload town has one world; leave out --worlds");
        return false;
    }
    plan->characters = ALL_CHARACTERS / plan->worlds;
    if (plan->workload->matures) {
        plan->batch = 64;
        plan->past = MATURE_DEEDS;
    }
    bool is_town = plan->workload->is_town; /* Its batches keep a place for a marker's event. */
    return af_cli_count(cli, "characters", 1, is_town ? AF_TOWN_CHARACTERS_MAX : AF_CHARACTERS_MAX,
                        &plan->characters) &&
           af_cli_count(cli, "connections", 1, CONNECTIONS_MAX, &plan->connections) &&
           af_cli_count(cli, "batch", 1, AF_BATCH_MAX - is_town, &plan->batch) &&
           af_cli_count(cli, "in-flight", 1, AF_UNANSWERED_MAX, &plan->in_flight) &&
           af_cli_count(cli, "past", 0, PAST_DEEDS_MAX, &plan->past) &&
           af_cli_number(cli, "seconds", 0.01, 86400, &plan->seconds) &&
           af_cli_number(cli, "rate", 1, 1e9, &plan->rate);
}

typedef struct {
    af_cli cli; /* With the new world's name. */
    af_load_plan plan;
    af_client *client;
    af_crowd crowd;
    uint32_t made; /* Worlds. */
    af_meter meter;
    FILE *report;
} trial;

/* All are alike, so only the first fills in the trial's crowd. */
static bool create_world(trial *t)
{
    const af_load_plan *plan = &t->plan;
    af_crowd spare = {0}, *crowd = t->made ? &spare : &t->crowd;
    crowd->world = t->crowd.world = plan->world_names[t->made];
    bool ok = plan->world_file
                  ? af_load_world_copy(crowd, t->client, plan->world_file)
                  : af_load_world_build(crowd, t->client, plan->characters, plan->workload);
    af_crowd_free(&spare);
    t->made += ok;
    return ok;
}

static bool read_cast(trial *t)
{
    const af_workload *workload = t->plan.workload;
    if (!af_load_world_list(&t->crowd, t->client))
        return false;
    if (!(t->plan.characters = t->crowd.characters))
        af_cli_fail("%s has no characters to send anything to", t->plan.world_file);
    else if (workload->needs_acts && !t->crowd.acts.count)
        af_cli_fail("%s has no `acts` of its own, which the workload %s needs", t->plan.world_file,
                    workload->name);
    else
        return true;
    return false;
}

static bool stir(trial *t)
{
    af_crowd *crowd = &t->crowd;
    for (uint32_t first = 0; first < crowd->characters && !interrupted; first += STIR_BATCH) {
        uint32_t count = AF_LESSER(crowd->characters - first, STIR_BATCH);
        af_load_status(af_arena_printf(&crowd->arena, "preparing %u of %u characters",
                                       first + count, crowd->characters));
        if (!af_crowd_call(crowd, t->client, t->plan.workload->stir(crowd, first, count)))
            return false;
    }
    return true;
}

/* The same generator goes on into the run, so no deed of the past is repeated. */
static bool live_the_past(trial *t)
{
    af_crowd *crowd = &t->crowd;
    uint64_t all = (uint64_t)t->plan.past * crowd->characters;
    for (uint64_t sent = 0; sent < all && !interrupted; sent += AF_BATCH_MAX) {
        af_load_status(af_arena_printf(&crowd->arena, "making a past: %.0f%%",
                                       100.0 * (double)sent / (double)all));
        if (!af_crowd_call(crowd, t->client,
                           t->plan.workload->next(crowd, AF_LESSER(all - sent, AF_BATCH_MAX))))
            return false;
    }
    return true;
}

static int print_results(trial *t)
{
    if (t->cli.json) {
        af_load_print_json(t->cli.world, &t->plan, &t->meter);
    } else {
        af_load_summary summary = af_load_summarise(&t->plan, &t->meter, &t->crowd.arena);
        for (size_t i = 0; i < summary.n_lines; i++)
            af_cli_line(stdout, "%-11s %s", summary.lines[i].label, summary.lines[i].text);
        if (af_cli_option(&t->cli, "keep"))
            printf("world       %s%s, kept\n", t->cli.world,
                   t->made > 1 ? " and those that begin so" : "");
    }
    if (t->report)
        af_load_report(t->report, &t->cli, &t->plan, &t->meter);
    if (t->meter.errors)
        return af_cli_fail("the first error: %s", t->meter.first_error.text);
    return interrupted ? af_cli_fail("interrupted") : AF_EXIT_DONE;
}

static bool prepare_worlds(trial *t)
{
    do {
        if (!create_world(t) || (t->plan.world_file && t->made == 1 && !read_cast(t)) ||
            (t->plan.workload->stir && !stir(t)) || !live_the_past(t))
            return false;
    } while (t->made < t->plan.worlds && !interrupted);
    return true;
}

static bool drop_worlds(trial *t)
{
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    for (; t->made; t->made--) {
        t->crowd.world = t->plan.world_names[t->made - 1];
        if (!af_crowd_call(&t->crowd, t->client, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop)))
            return false;
    }
    return true;
}

static int run_in_new_world(trial *t)
{
    bool measured =
        prepare_worlds(t) && af_load_drive(&t->cli, &t->plan, &t->crowd, &interrupted, &t->meter);
    af_load_status("");
    bool tidy = af_cli_option(&t->cli, "keep") || drop_worlds(t);
    int status = measured ? print_results(t) : AF_EXIT_FAILED;
    return tidy ? status
                : af_cli_fail("remove the world with `affect drop %s --yes`%s", t->cli.world,
                              t->made > 1 ? ", and likewise those whose names begin so" : "");
}

static void name_worlds(trial *t)
{
    af_arena *arena = &t->crowd.kept;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char **names = AF_NEW_ARRAY(arena, t->plan.world_names, t->plan.worlds);
    t->cli.world = names[0] =
        af_arena_printf(arena, "load-%lld%09ld-%d", (long long)now.tv_sec, now.tv_nsec, getpid());
    for (uint32_t i = 1; i < t->plan.worlds; i++)
        names[i] = af_arena_printf(arena, "%s-%u", names[0], i + 1);
}

/* The file is opened first, so that a wrong path does not cost a long run. */
static int run_with_report(trial *t, const char *path)
{
    if (!(t->report = fopen(path, "we")))
        return af_cli_fail("cannot write %s: %s", path, strerror(errno));
    int status = run_in_new_world(t);
    bool failed = ferror(t->report);
    return fclose(t->report) || failed ? af_cli_fail("cannot write %s: %s", path, strerror(errno))
                                       : status;
}

static int run(const af_cli *cli)
{
    trial t = {.cli = *cli, .crowd.random = 1};
    if (!read_plan(cli, &t.plan))
        return AF_EXIT_USAGE;
    if (!af_pool_make_room(t.plan.connections))
        return AF_EXIT_FAILED;
    name_worlds(&t);
    if (!(t.client = af_cli_connect(&t.cli))) {
        af_crowd_free(&t.crowd);
        return AF_EXIT_FAILED;
    }
    af_os_catch_endings(on_signal); /* The first ends the run and drops the world. */
    const char *report = af_cli_option(cli, "report");
    int status = report ? run_with_report(&t, report) : run_in_new_world(&t);
    free(t.meter.intervals.items);
    af_crowd_free(&t.crowd);
    af_client_close(t.client);
    return status;
}

const af_verb af_verb_load = {
    .name = "load",
    .summary = "measure the daemon's throughput and latency",
    .usage = "[--workload W] [--characters N] [--seconds S] ...",
    .details = "Works in a new world of its own, which it drops at the end. Only what the daemon\n"
               "has acknowledged is counted. The workloads:\n"
               "  tags     a random tag at a random intensity, to a random character\n"
               "  deeds    a random act, to a random character, by one of its 8 regular players\n"
               "  queries  a random character's mood, dominant emotion and opinion of a regular\n"
               "  town     witnessed deeds, gossip and changing facts in skewed crowds; 30%\n"
               "           queries; subscribers to a tenth of the characters\n"
               "  crowd    deeds by passing players before 8 witnesses, once memories are full",
    .example = "affect load --workload tags --characters 100000 --seconds 10\n"
               "affect load --workload queries --connections 1 --batch 1 --in-flight 1 --json\n"
               "affect load --workload town --connections 1000 --batch 16 --rate 50000\n"
               "affect load --workload town --world-file village.yaml --report village.html",
    .options = {{"workload", "W", "default tags"},
                {"characters", "N", "in each world; default 100000 in all"},
                {"worlds", "N", "send each request to any of N like worlds; default 1"},
                {"seconds", "S", "default 10"},
                {"connections", "C", "default 8"},
                {"batch", "B", "events in each request; default 256, or 64 for crowd"},
                {"past", "N", "events for each character before the clock starts; 50 for crowd"},
                {"in-flight", "N", "unanswered requests on each connection; default 8"},
                {"rate", "R", "send R events a second, and time each from when it was due"},
                {"world-file", "FILE", "use a copy of this world in place of the built-in one"},
                {"report", "FILE", "also write an HTML page with charts"},
                {"keep", NULL, "leave the world in the daemon"}},
    .is_worldless = true,
    .run = run,
};
