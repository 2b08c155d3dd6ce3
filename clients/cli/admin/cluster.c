/* affect cluster: shows the nodes, and moves worlds between them. */
#include <inttypes.h>
#include <string.h>

#include "clients/cli/grid.h"
#include "proto/forms/json.h"

static const AfWorlds *list_worlds(af_client *client, af_arena *arena)
{
    const AfReply *reply = af_cli_request(
        client, &AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(arena, list_worlds)), arena);
    return reply ? reply->worlds : NULL;
}

static const char *address_of(const AfPlace *place)
{
    return place ? place->address : "";
}

static bool is_at(const AfWorldInfo *world, const char *address)
{
    return !strcmp(address_of(world->place), address);
}

/* Prints nothing, and is false, if no world is there. */
static bool print_worlds_at(const AfWorlds *worlds, const char *address, const char *title)
{
    af_grid grid = {.flush_right = {[1] = true}};
    for (size_t i = 0; i < worlds->n_worlds; i++) {
        const AfWorldInfo *world = worlds->worlds[i];
        if (!is_at(world, address))
            continue;
        af_grid_cell(&grid, AF_BOLD, world->name);
        if (*address)
            AF_GRID_ADDF(&grid, AF_PLAIN, "%u", world->characters);
        if (*address && !world->saved)
            af_grid_cell(&grid, AF_DIM, "unsaved");
        af_grid_end_row(&grid);
    }
    bool any = grid.cells.count;
    if (any)
        af_grid_section(&grid, title);
    return any;
}

static void print_nodes(const AfNodes *nodes)
{
    af_grid grid = {.flush_right = {[2] = true, [3] = true}};
    af_grid_titles(
        &grid, (const char *[]){"NODE", "STATE", "WORLDS", "CHARACTERS", "RELEASE", "HTTP", NULL});
    for (size_t i = 0; i < nodes->n_nodes; i++) {
        const AfNode *node = nodes->nodes[i];
        af_grid_cell(&grid, AF_BOLD, address_of(node->place));
        af_grid_cell(&grid,
                     node->state == AF_NODE_STATE_UP     ? AF_GREEN
                     : node->state == AF_NODE_STATE_DOWN ? AF_RED
                                                         : AF_YELLOW,
                     AF_WORD(node_state, node->state));
        AF_GRID_ADDF(&grid, AF_PLAIN, "%u", node->worlds);
        AF_GRID_ADDF(&grid, AF_PLAIN, "%" PRIu64, node->characters);
        af_grid_cell(&grid, AF_PLAIN, node->daemon);
        af_grid_cell(&grid, AF_PLAIN, node->place ? node->place->http : "");
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

/* `address` narrows the worlds down to one node's, unless it is NULL. */
static void print_json(const AfNodes *nodes, const AfWorlds *worlds, const char *address)
{
    json_t *all = af_message_json(&nodes->base), *listed = json_array();
    for (size_t i = 0; i < worlds->n_worlds; i++)
        if (!address || is_at(worlds->worlds[i], address))
            json_array_append_new(listed, af_message_json(&worlds->worlds[i]->base));
    json_object_set_new(all, "worlds", listed);
    af_cli_json_take(all);
}

static int status(const af_cli *cli, af_client *client, af_arena *arena)
{
    const AfReply *reply = af_cli_request(
        client, &AF_REQUEST_OF(LIST_NODES, list_nodes, AF_NEW(arena, list_nodes)), arena);
    const AfWorlds *worlds = reply ? list_worlds(client, arena) : NULL;
    if (!worlds)
        return AF_EXIT_FAILED;
    if (cli->json) {
        print_json(reply->nodes, worlds, NULL);
        return AF_EXIT_DONE;
    }
    print_nodes(reply->nodes);
    for (size_t i = 0; i < reply->nodes->n_nodes; i++) {
        const char *address = address_of(reply->nodes->nodes[i]->place);
        print_worlds_at(worlds, address, af_arena_printf(arena, "On %s", address));
    }
    print_worlds_at(worlds, "", "Changing nodes");
    return AF_EXIT_DONE;
}

static int move(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfMoveWorld order = AF_MOVE_WORLD__INIT;
    if (cli->argument_count > 2)
        order.to = cli->arguments[2];
    AfRequest request = AF_REQUEST_OF(MOVE_WORLD, move_world, &order);
    request.world = cli->arguments[1];
    const AfReply *reply = af_cli_request(client, &request, arena);
    if (!reply)
        return AF_EXIT_FAILED;
    if (cli->json)
        af_cli_json(&reply->place->base);
    else
        af_cli_line(stdout, "%s is on %s", request.world, reply->place->address);
    return AF_EXIT_DONE;
}

static int drain(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfDrain order = AF_DRAIN__INIT;
    order.node = cli->arguments[1];
    const AfReply *reply = af_cli_request(client, &AF_REQUEST_OF(DRAIN, drain, &order), arena);
    const AfWorlds *worlds = reply ? list_worlds(client, arena) : NULL;
    if (!worlds)
        return AF_EXIT_FAILED;
    if (cli->json) {
        print_json(reply->nodes, worlds, order.node);
        return AF_EXIT_DONE;
    }
    af_cli_line(stdout, "drained %s", order.node);
    if (!print_worlds_at(worlds, order.node, "Still there (an unsaved world stays until it ends)"))
        puts("no world remains there");
    return AF_EXIT_DONE;
}

static int run_cluster(const af_cli *cli)
{
    static const struct {
        const char *name, *takes;
        int arguments_min, arguments_max;
        int (*run)(const af_cli *, af_client *, af_arena *);
    } actions[] = {{"status", "no argument", 1, 1, status},
                   {"move", "a WORLD, and perhaps a NODE", 2, 3, move},
                   {"drain", "one NODE", 2, 2, drain}};
    af_speller speller = {.word = cli->arguments[0]};
    for (size_t i = 0; i < AF_COUNT(actions); i++) {
        af_speller_offer(&speller, actions[i].name);
        if (strcmp(actions[i].name, speller.word) != 0)
            continue;
        int count = cli->argument_count;
        /* An empty name, as from an unset variable, would stand for a default. */
        if (count < actions[i].arguments_min || count > actions[i].arguments_max ||
            !*cli->arguments[count > 1] || !*cli->arguments[count - 1])
            return af_cli_misuse(cli, "cluster %s takes %s", speller.word, actions[i].takes);
        return af_cli_run_connected(cli, actions[i].run);
    }
    return af_cli_misuse(cli, "cluster cannot \"%s\"%s", speller.word, speller.hint);
}

const af_verb af_verb_cluster = {
    .name = "cluster",
    .summary = "show a cluster's nodes, move a world, or empty a node",
    .usage = "status\nmove WORLD [NODE]\ndrain NODE",
    .details =
        "A NODE is its address, as status shows it. move picks the least loaded if you name\n"
        "none. drain hands a node's saved worlds to the others, and keeps new ones from it\n"
        "until it starts again; a node that is down is forgotten. Clients follow by\n"
        "themselves, and no event is lost.",
    .example = "affect cluster status\n"
               "affect cluster move village 10.0.0.2:7370\n"
               "affect cluster drain 10.0.0.1:7370",
    .arguments_min = 1,
    .arguments_max = 3,
    .is_worldless = true,
    .run = run_cluster,
};
