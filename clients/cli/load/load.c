/* affect load: makes a world of its own, measures a workload in it, and drops it. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "clients/cli/load/drive.h"

enum { STIR_BATCH = 4096 / AF_REGULARS, CONNECTIONS_MAX = 10000 };

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = true;
}

/* The first signal ends the run and drops the world. A second one kills. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

static void allow_many_sockets(void)
{
    struct rlimit files;
    if (!getrlimit(RLIMIT_NOFILE, &files))
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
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
    *plan = (af_load_plan){
        .characters = 100000, .connections = 8, .batch = 256, .in_flight = 8, .seconds = 10};
    return read_workload(cli, &plan->workload) &&
           af_cli_count(cli, "characters", 1, AF_CHARACTERS_MAX, &plan->characters) &&
           af_cli_count(cli, "connections", 1, CONNECTIONS_MAX, &plan->connections) &&
           af_cli_count(cli, "batch", 1, AF_BATCH_MAX, &plan->batch) &&
           af_cli_count(cli, "in-flight", 1, AF_UNANSWERED_MAX, &plan->in_flight) &&
           af_cli_number(cli, "seconds", 0.01, 86400, &plan->seconds) &&
           af_cli_number(cli, "rate", 1, 1e9, &plan->rate);
}

static bool call(af_client *client, AfRequest request, af_crowd *crowd)
{
    af_error error;
    bool ok = af_client_call(client, &request, &crowd->arena, &error);
    if (!ok)
        af_cli_fail("%s", error.text);
    af_arena_reset(&crowd->arena);
    return ok;
}

static bool stir(af_client *client, af_crowd *crowd)
{
    for (uint32_t first = 0; first < crowd->characters && !interrupted; first += STIR_BATCH) {
        uint32_t count = AF_LESSER(crowd->characters - first, STIR_BATCH);
        if (!call(client, af_crowd_stir(crowd, first, count), crowd))
            return false;
    }
    return true;
}

static json_t *rounded(double number)
{
    return json_real(round(number * 1000) / 1000);
}

static void print_json(const char *world, const af_load_plan *plan, const af_load_result *result)
{
    const af_histogram *latency = &result->latency;
    af_cli_json_take(json_pack(
        "{ss ss si si si si sf so sI sI so so so sI sI}", "workload", plan->workload->name, "world",
        world, "characters", plan->characters, "connections", plan->connections, "batch",
        plan->batch, "in_flight", plan->in_flight, "rate", plan->rate, "seconds",
        rounded(result->seconds), "events", (json_int_t)result->done, "events_per_s",
        (json_int_t)llround((double)result->done / result->seconds), "p50_ms",
        rounded(af_histogram_quantile_ms(latency, 0.5)), "p99_ms",
        rounded(af_histogram_quantile_ms(latency, 0.99)), "max_ms", rounded(latency->max_ms),
        "errors", (json_int_t)result->errors, "unsent", (json_int_t)result->unsent));
}

static void print_text(const af_load_plan *plan, const af_load_result *result)
{
    const char *unit = plan->workload->unit;
    const af_histogram *latency = &result->latency;
    printf("workload    %s, %u characters\n", plan->workload->name, plan->characters);
    printf("clients     %u, batches of %u, up to %u in flight on each\n", plan->connections,
           plan->batch, plan->in_flight);
    printf("throughput  %.0f %s/s (%" PRIu64 " in %.2f s)\n",
           (double)result->done / result->seconds, unit, result->done, result->seconds);
    printf("latency     p50 %.3f ms, p99 %.3f ms, max %.3f ms, per batch\n",
           af_histogram_quantile_ms(latency, 0.5), af_histogram_quantile_ms(latency, 0.99),
           latency->max_ms);
    printf("errors      %" PRIu64 "\n", result->errors);
    if (result->unsent)
        printf("behind      %" PRIu64 " %s were due and not sent\n", result->unsent, unit);
}

static int report(const af_cli *cli, const af_load_plan *plan, const af_load_result *result)
{
    if (cli->json)
        print_json(cli->world, plan, result);
    else
        print_text(plan, result);
    if (!cli->json && af_cli_option(cli, "keep"))
        printf("world       %s, kept\n", cli->world);
    if (result->errors)
        return af_cli_fail("the first error: %s", result->first_error.text);
    return interrupted ? af_cli_fail("interrupted") : AF_EXIT_DONE;
}

static int run_in_new_world(const af_cli *cli, af_client *client, const af_load_plan *plan,
                            af_crowd *crowd)
{
    if (!call(client, af_crowd_define(crowd), crowd))
        return AF_EXIT_FAILED;
    af_load_result result = {0};
    bool measured = (!plan->workload->stirred || stir(client, crowd)) &&
                    af_load_drive(cli, plan, crowd, &interrupted, &result);
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    bool tidy = af_cli_option(cli, "keep") ||
                call(client, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop), crowd);
    int status = measured ? report(cli, plan, &result) : AF_EXIT_FAILED;
    return tidy ? status : af_cli_fail("remove the world with `affect drop %s --yes`", cli->world);
}

static int run(const af_cli *given)
{
    af_load_plan plan;
    if (!read_plan(given, &plan))
        return AF_EXIT_USAGE;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char world[64];
    snprintf(world, sizeof world, "load-%lld%09ld-%d", (long long)now.tv_sec, now.tv_nsec,
             getpid());
    af_cli cli = *given;
    cli.world = world;

    af_client *client = af_cli_connect(&cli);
    if (!client)
        return AF_EXIT_FAILED;
    allow_many_sockets();
    catch_signals();
    af_crowd crowd = {.characters = plan.characters, .random = 1};
    int status = run_in_new_world(&cli, client, &plan, &crowd);
    af_arena_free(&crowd.arena);
    af_client_close(client);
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
               "  queries  a random character's mood, dominant emotion and opinion of a regular",
    .example = "affect load --workload tags --characters 100000 --seconds 10\n"
               "affect load --workload queries --connections 1 --batch 1 --in-flight 1 --json",
    .options = {{"workload", "W", "default tags"},
                {"characters", "N", "default 100000"},
                {"seconds", "S", "default 10"},
                {"connections", "C", "default 8"},
                {"batch", "B", "events in each request; default 256"},
                {"in-flight", "N", "unanswered requests on each connection; default 8"},
                {"rate", "R", "send R events a second, and time each from when it was due"},
                {"keep", NULL, "leave the world in the daemon"}},
    .run = run,
};
