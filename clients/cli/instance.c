/* affect instance */
#include "clients/cli/cli.h"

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
