/* affect erase */
#include "clients/cli/erase.h"

#include <inttypes.h>

void af_erasure_add(af_erasure *erasure, const AfPublished *published)
{
    const AfErased *erased = published->erased;
    erasure->pending |= published->erase_pending;
    if (!erased)
        return;
    erasure->happened = true;
    erasure->worlds = AF_GREATER(erasure->worlds, erased->worlds);
    erasure->characters += erased->characters;
    erasure->memories += erased->memories;
    erasure->feelings += erased->feelings;
    erasure->others += erased->others;
    if (erased->worlds_unreached <= erasure->worlds_unreached)
        return;
    erasure->worlds_unreached = erased->worlds_unreached;
    erasure->unreached.size = 0;
    for (size_t i = 0; i < erased->n_unreached; i++)
        af_buffer_printf(&erasure->unreached, "%s\"%s\"", i ? ", " : ": ", erased->unreached[i]);
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_found(const af_erasure *found)
{
    if (!found->worlds) {
        af_cli_line(stdout, "found nothing to erase");
        return;
    }
    af_cli_line(stdout,
                "erased from %" PRIu64 " world%s: %" PRIu64 " character%s, %" PRIu64
                " memor%s, %" PRIu64 " feeling%s, %" PRIu64 " other mention%s",
                found->worlds, plural(found->worlds), found->characters, plural(found->characters),
                found->memories, found->memories == 1 ? "y" : "ies", found->feelings,
                plural(found->feelings), found->others, plural(found->others));
}

/* False if none is down, or this is no cluster. */
static bool report_dead_nodes(af_client *client)
{
    af_arena arena = {0};
    af_error error;
    AfRequest request = AF_REQUEST_OF(LIST_NODES, list_nodes, AF_NEW(&arena, list_nodes));
    const AfReply *reply = af_client_call(client, &request, &arena, &error);
    bool found = false;
    for (size_t i = 0; reply && i < reply->nodes->n_nodes; i++) {
        const AfNode *node = reply->nodes->nodes[i];
        if (node->state != AF_NODE_STATE_DOWN)
            continue;
        found = true;
        af_cli_fail("the name is erased from the world, but may stay in the folder of the node at "
                    "%s, which is down; start that node, or destroy its folder and run `affect "
                    "cluster drain %s`; then send it again to check",
                    node->place->address, node->place->address);
    }
    af_arena_free(&arena);
    return found;
}

bool af_erasure_report(af_client *client, af_erasure *erasure, json_t *json)
{
    if (erasure->happened && json)
        json_object_set_new(json, "erased",
                            json_pack("{sIsIsIsIsIsI}", "worlds", (json_int_t)erasure->worlds,
                                      "characters", (json_int_t)erasure->characters, "memories",
                                      (json_int_t)erasure->memories, "feelings",
                                      (json_int_t)erasure->feelings, "others",
                                      (json_int_t)erasure->others, "worlds_unreached",
                                      (json_int_t)erasure->worlds_unreached));
    else if (erasure->happened)
        print_found(erasure);
    if (erasure->pending && json)
        json_object_set_new(json, "erase_pending", json_true());
    if (erasure->pending && !report_dead_nodes(client))
        af_cli_fail("the name is erased from the world, but stays on disk until the program that "
                    "is reading the data folder, such as sqlite3, lets go, the disk has room and "
                    "every node is back; send it again to check");
    if (erasure->worlds_unreached)
        af_cli_fail("the name may still be in %" PRIu64 " other world%s%.*s; erase it there, or "
                    "with `affect erase --all-worlds` and a token for them",
                    erasure->worlds_unreached, plural(erasure->worlds_unreached),
                    (int)erasure->unreached.size,
                    erasure->unreached.size ? (char *)erasure->unreached.bytes : "");
    af_buffer_free(&erasure->unreached);
    return !erasure->pending && !erasure->worlds_unreached;
}

static int erase(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfEraseEverywhere everywhere = AF_ERASE_EVERYWHERE__INIT;
    AfPublish publish = AF_PUBLISH__INIT;
    for (int i = 0; i < cli->argument_count; i++) {
        AfEvent *event = AF_APPEND(arena, &publish, events) = AF_NEW(arena, event);
        event->kind_case = AF_EVENT__KIND_ERASE;
        event->erase = AF_APPEND(arena, &everywhere, names) = cli->arguments[i];
    }
    AfRequest request = af_cli_option(cli, "all-worlds")
                            ? AF_REQUEST_OF(ERASE_EVERYWHERE, erase_everywhere, &everywhere)
                            : AF_REQUEST_OF(PUBLISH, publish, &publish);
    const AfReply *reply = af_cli_request(client, &request, arena);
    if (!reply)
        return AF_EXIT_FAILED;
    af_erasure erasure = {0};
    json_t *json =
        cli->json ? json_pack("{sI}", "refused", (json_int_t)reply->published->n_refusals) : NULL;
    for (size_t i = 0; i < reply->published->n_refusals; i++)
        af_cli_fail("%s", reply->published->refusals[i]->error->message);
    af_erasure_add(&erasure, reply->published);
    bool ok = af_erasure_report(client, &erasure, json) && !reply->published->n_refusals;
    if (json)
        af_cli_json_take(json);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

static int run(const af_cli *cli)
{
    if (af_cli_option(cli, "all-worlds") && cli->world_is_given)
        return af_cli_misuse(cli, "give --world or --all-worlds, not both");
    return af_cli_run_connected(cli, erase);
}

const af_verb af_verb_erase = {
    .name = "erase",
    .summary = "take names out of a world, its instances and its travellers",
    .usage = "NAME... [--all-worlds]",
    .details = "Says how much it found. Exits 0 only once no file of the data folder has them.",
    .example = "affect erase player7 --all-worlds",
    .options = {{"all-worlds", NULL, "in every world that the token is for"}},
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .run = run,
};
