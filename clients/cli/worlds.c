/* The verbs that are one request about whole worlds: worlds, drop, digest and sync. */
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"
#include "proto/forms/json.h"

static int call(const af_cli *cli, const AfRequest *request,
                void (*print)(const af_cli *cli, const AfReply *reply))
{
    af_arena arena = {0};
    AfReply *reply = af_cli_call(cli, request, &arena);
    if (reply && print)
        print(cli, reply);
    af_arena_free(&arena);
    return reply ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

static void add_figures(af_grid *grid, const AfWorldInfo *world)
{
    AF_GRID_ADDF(grid, AF_PLAIN, "%u", world->characters);
    af_grid_cell(grid, AF_PLAIN, af_time_text(world->time_ms).text);
    bool scaled = world->clock == AF_CLOCK_REALTIME && world->scale != 1;
    AF_GRID_ADDF(grid, AF_PLAIN, "%s%s%s", AF_WORD(clock, world->clock),
                 scaled ? af_arena_printf(&grid->arena, " x%g", world->scale) : "",
                 world->paused ? ", paused" : "");
    af_grid_cell(grid, AF_PLAIN, world->saved ? "yes" : "no");
    if (world->has_expires_case)
        AF_GRID_ADDF(
            grid, world->overdue ? AF_YELLOW : AF_PLAIN, "in %s%s",
            af_span_text(world->expires_ms - AF_LESSER(world->time_ms, world->expires_ms)).text,
            world->overdue ? ", overdue" : "");
    else
        af_grid_cell(grid, AF_DIM, "never");
    if (world->has_history_case)
        AF_GRID_ADDF(grid, AF_PLAIN, "from %s", af_time_text(world->history_since_ms).text);
    else
        af_grid_cell(grid, AF_DIM, "none");
}

enum { FIGURES = 6 };

/* One that is changing nodes has only its name. */
static bool is_moving(const AfWorldInfo *world)
{
    return !world->clock && !(world->place && *world->place->address);
}

static void add_world(af_grid *grid, const AfWorldInfo *world)
{
    af_grid_cell(grid, AF_BOLD, world->name);
    if (is_moving(world)) {
        for (int i = 0; i < FIGURES; i++)
            af_grid_cell(grid, AF_DIM, "-");
        af_grid_cell(grid, AF_YELLOW, "changing nodes");
    } else {
        add_figures(grid, world);
        if (world->place)
            af_grid_cell(grid, AF_PLAIN, world->place->address);
    }
    af_grid_end_row(grid);
}

static void print_worlds(const af_cli *cli, const AfReply *reply)
{
    if (cli->json) {
        af_cli_json(&reply->worlds->base);
        return;
    }
    AfWorldInfo **worlds = reply->worlds->worlds;
    bool in_cluster = reply->worlds->n_worlds && (worlds[0]->place || is_moving(worlds[0]));
    af_grid grid = {.flush_right = {[1] = true, [2] = true}};
    af_grid_titles(&grid, (const char *[]){"WORLD", "CHARACTERS", "TIME", "CLOCK", "SAVED",
                                           "EXPIRES", "HISTORY", in_cluster ? "NODE" : NULL, NULL});
    for (size_t i = 0; i < reply->worlds->n_worlds; i++)
        add_world(&grid, worlds[i]);
    af_grid_finish(&grid);
}

static int run_worlds(const af_cli *cli)
{
    AfListWorlds list = AF_LIST_WORLDS__INIT;
    return call(cli, &AF_REQUEST_OF(LIST_WORLDS, list_worlds, &list), print_worlds);
}

const af_verb af_verb_worlds = {
    .name = "worlds",
    .summary = "list the daemon's worlds",
    .usage = "",
    .example = "affect worlds",
    .is_worldless = true,
    .run = run_worlds,
};

static void print_dropped(const af_cli *cli, const AfReply *reply)
{
    if (cli->json)
        af_cli_json(&reply->done->base);
    else
        af_cli_line(stdout, "dropped %s", cli->arguments[0]);
}

static int run_drop(const af_cli *cli)
{
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    drop.discard = af_cli_option(cli, "discard") != NULL;
    AfRequest request = AF_REQUEST_OF(DROP_WORLD, drop_world, &drop);
    request.world = cli->arguments[0];
    if (!*request.world) /* An empty name would stand for the default world. */
        return af_cli_misuse(cli, "the name of the world to drop is empty");
    if (!af_cli_option(cli, "yes"))
        return af_cli_misuse(cli, "this deletes \"%s\" and all in it for good; add --yes to do it",
                             request.world);
    return call(cli, &request, print_dropped);
}

const af_verb af_verb_drop = {
    .name = "drop",
    .summary = "delete a world and all that is in it",
    .usage = "WORLD --yes [--discard]",
    .example = "affect drop playtest --yes",
    .options = {{"yes", NULL, "confirm it; there is no way back"},
                {"discard", NULL, "let nothing of the copies in it come home"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .is_worldless = true,
    .run = run_drop,
};

static void print_digest(const af_cli *cli, const AfReply *reply)
{
    if (cli->json)
        af_cli_json_take(json_pack("{ss}", "digest", reply->digest));
    else
        af_cli_line(stdout, "%s", reply->digest);
}

static int run_digest(const af_cli *cli)
{
    AfDigest digest = AF_DIGEST__INIT;
    return call(cli, &AF_REQUEST_OF(DIGEST, digest, &digest), print_digest);
}

const af_verb af_verb_digest = {
    .name = "digest",
    .summary = "print a hash of the world's state",
    .usage = "[--at TIME]",
    .details = "The same definition, seed and time-stamped commands give the same hash.",
    .example = "affect digest --world village",
    .options = {AF_OPTION_AT},
    .run = run_digest,
};

static void print_synced(const af_cli *cli, const AfReply *reply)
{
    if (cli->json)
        af_cli_json(&reply->done->base);
}

static int run_sync(const af_cli *cli)
{
    const char *only = af_cli_option(cli, "only");
    AfQuery no_questions = AF_QUERY__INIT;
    AfRequest check = AF_REQUEST_OF(QUERY, query, &no_questions);
    AfSync sync = AF_SYNC__INIT;
    if (only)
        check.world = sync.only = (char *)only;
    if ((only || cli->world_is_given) && call(cli, &check, NULL))
        return AF_EXIT_FAILED;
    return call(cli, &AF_REQUEST_OF(SYNC, sync, &sync), print_synced);
}

const af_verb af_verb_sync = {
    .name = "sync",
    .summary = "checkpoint every world, and bring the SQL views up to date",
    .usage = "[--only WORLD]",
    .options = {{"only", "WORLD", "cover that world, and wait for no other"}},
    .example = "affect sync && sqlite3 -readonly DATA/state.db 'SELECT * FROM characters'",
    .run = run_sync,
};
