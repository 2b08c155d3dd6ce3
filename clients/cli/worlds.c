/* The verbs that are one request about whole worlds: worlds, instance, drop, digest and sync. */
#include "clients/cli/moment.h"
#include "clients/cli/table.h"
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

static void add_figures(af_table *table, const AfWorldInfo *world)
{
    AF_TABLE_ADDF(table, AF_PLAIN, "%u", world->characters);
    af_table_cell(table, AF_PLAIN, af_time_text(world->time_ms).text);
    bool scaled = world->clock == AF_CLOCK_REALTIME && world->scale != 1;
    AF_TABLE_ADDF(table, AF_PLAIN, "%s%s%s", AF_WORD(clock, world->clock),
                  scaled ? af_arena_printf(&table->arena, " x%g", world->scale) : "",
                  world->paused ? ", paused" : "");
    af_table_cell(table, AF_PLAIN, world->saved ? "yes" : "no");
    if (world->has_expires_case)
        AF_TABLE_ADDF(
            table, world->overdue ? AF_YELLOW : AF_PLAIN, "in %s%s",
            af_span_text(world->expires_ms - AF_LESSER(world->time_ms, world->expires_ms)).text,
            world->overdue ? ", overdue" : "");
    else
        af_table_cell(table, AF_DIM, "never");
    if (world->has_history_case)
        AF_TABLE_ADDF(table, AF_PLAIN, "from %s", af_time_text(world->history_since_ms).text);
    else
        af_table_cell(table, AF_DIM, "none");
}

enum { FIGURES = 6 };

/* One that is changing nodes has only its name. */
static bool is_moving(const AfWorldInfo *world)
{
    return !world->clock && !(world->place && *world->place->address);
}

static void add_world(af_table *table, const AfWorldInfo *world)
{
    af_table_cell(table, AF_BOLD, world->name);
    if (is_moving(world)) {
        for (int i = 0; i < FIGURES; i++)
            af_table_cell(table, AF_DIM, "-");
        af_table_cell(table, AF_YELLOW, "changing nodes");
    } else {
        add_figures(table, world);
        if (world->place)
            af_table_cell(table, AF_PLAIN, world->place->address);
    }
    af_table_end_row(table);
}

static void print_worlds(const af_cli *cli, const AfReply *reply)
{
    if (cli->json) {
        af_cli_json(&reply->worlds->base);
        return;
    }
    AfWorldInfo **worlds = reply->worlds->worlds;
    bool in_cluster = reply->worlds->n_worlds && (worlds[0]->place || is_moving(worlds[0]));
    af_table table = {.flush_right = {[1] = true, [2] = true}};
    af_table_titles(&table,
                    (const char *[]){"WORLD", "CHARACTERS", "TIME", "CLOCK", "SAVED", "EXPIRES",
                                     "HISTORY", in_cluster ? "NODE" : NULL, NULL});
    for (size_t i = 0; i < reply->worlds->n_worlds; i++)
        add_world(&table, worlds[i]);
    af_table_print(&table);
    af_table_discard(&table);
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

static void print_instance(const af_cli *cli, const AfReply *reply)
{
    const AfApplied *applied = reply->applied;
    if (cli->json)
        af_cli_json(&applied->base);
    else
        af_cli_line(stdout, "created %s from %s: %u character%s", applied->world,
                    af_cli_option(cli, "from"), applied->characters,
                    applied->characters == 1 ? "" : "s");
}

/* Has the source send the copies. If it cannot send them all, the new world is dropped again. */
static bool send_copies(const af_cli *cli, af_arena *arena)
{
    char **names;
    AfPublish batch = AF_PUBLISH__INIT;
    for (size_t i = 0, count = af_cli_names(cli, "copy", arena, &names); i < count; i++) {
        AfEvent *event = AF_APPEND(arena, &batch, events) = AF_NEW(arena, event);
        event->kind_case = AF_EVENT__KIND_COPY;
        event->copy = AF_NEW(arena, copy);
        event->copy->who = names[i];
        event->copy->to_world = cli->arguments[0];
        event->copy->discard = af_cli_option(cli, "discard") != NULL;
    }
    if (!batch.n_events)
        return true;
    AfRequest request = AF_REQUEST_OF(PUBLISH, publish, &batch);
    request.world = (char *)af_cli_option(cli, "from");
    const AfReply *reply = af_cli_call(cli, &request, arena);
    if (reply && !reply->published->n_refusals)
        return true;
    if (reply)
        af_cli_fail("--copy: %s", reply->published->refusals[0]->error->message);
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    request = AF_REQUEST_OF(DROP_WORLD, drop_world, &drop);
    request.world = cli->arguments[0];
    if (!af_cli_call(cli, &request, arena))
        af_cli_fail("the world \"%s\" has been made, but lacks a copy", request.world);
    return false;
}

static int make_instance(const af_cli *cli, const AfRequest *request)
{
    af_arena arena = {0};
    const AfReply *reply = af_cli_call(cli, request, &arena);
    bool ok = reply && send_copies(cli, &arena);
    if (ok)
        print_instance(cli, reply);
    char **names;
    size_t count = ok && !cli->json ? af_cli_names(cli, "copy", &arena, &names) : 0;
    for (size_t i = 0; i < count; i++)
        af_cli_line(stdout, "copied %s", names[i]);
    af_arena_free(&arena);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

static int run_instance(const af_cli *cli)
{
    AfDefinition own = AF_DEFINITION__INIT;
    if (af_cli_option(cli, "unsaved"))
        own.has_saved_case = AF_DEFINITION__HAS_SAVED_SAVED;
    if (af_cli_option(cli, "expires"))
        own.has_expires_case = AF_DEFINITION__HAS_EXPIRES_EXPIRES_MS;
    if (!af_cli_duration(cli, "expires", &own.expires_ms))
        return AF_EXIT_USAGE;
    AfApply apply = AF_APPLY__INIT;
    apply.definition = &own;
    apply.from = (char *)af_cli_option(cli, "from");
    apply.without_cast = af_cli_option(cli, "without-cast") != NULL;
    apply.with_state = af_cli_option(cli, "with-state") || cli->at.kind_case;
    if (apply.with_state && apply.without_cast)
        return af_cli_misuse(cli, "--%s copies the characters, so it takes no --without-cast",
                             cli->at.kind_case ? "at" : "with-state");
    if (cli->at.kind_case && af_cli_option(cli, "copy"))
        return af_cli_misuse(cli, "--copy takes a character as it is now, so it takes no --at");
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    request.world = cli->arguments[0];
    request.at = (AfMoment *)&cli->at;
    if (!*request.world)
        return af_cli_misuse(cli, "the name of the new world is empty");
    if (!apply.from || !*apply.from)
        return af_cli_misuse(cli, "name the world to copy with --from");
    if (af_cli_option(cli, "discard") && !af_cli_option(cli, "copy"))
        return af_cli_misuse(cli, "--discard is about copies; name them with --copy");
    return make_instance(cli, &request);
}

const af_verb af_verb_instance = {
    .name = "instance",
    .summary = "make a new world from another's definition",
    .usage = "NAME --from WORLD [--unsaved] [--expires DURATION] [--without-cast | --with-state]\n"
             "NAME --from WORLD --copy WHO [--discard] [--unsaved] [--expires DURATION]\n"
             "NAME --from WORLD --at TIME [--expires DURATION]",
    .details = "Its characters start afresh, unless --with-state makes it a fork, which is\n"
               "unsaved and on a manual clock. The step `move` brings one in with its memories.\n"
               "--copy does so too, but it also stays at home, and learns there what happened\n"
               "to its copy when the instance ends.",
    .example = "affect instance raid7 --from crypt --unsaved --expires 1h\n"
               "affect instance crypt1 --from town --copy giver",
    .options = {{"from", "WORLD", "the world whose definition it takes"},
                {"unsaved", NULL, "keep it off the disk"},
                {"expires", "DURATION", "drop it after this much of its own time"},
                {"without-cast", NULL, "leave out the characters"},
                {"copy", "WHO", "give it a copy of this character, as it is now; may be repeated"},
                {"discard", NULL, "let nothing of those copies come home"},
                {"with-state", NULL, "copy all that they feel and remember now"},
                {"at", "TIME",
                 "the same, as of a world time: 10m, 0:10:00, or -1h for an hour ago"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .is_worldless = true,
    .run = run_instance,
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
