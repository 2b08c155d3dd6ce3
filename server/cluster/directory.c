#include "server/cluster/directory.h"

#include "server/call/access.h"
#include "server/call/inquiry.h"
#include "server/cluster/redirect.h"
#include "server/worlds/listing.h"

static void on_located(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    const af_directory *directory = call->context;
    AfPlace place = PQntuples(rows) ? af_place_of(rows) : directory->node->place;
    af_call_place(call, &place);
}

void af_directory_locate(af_directory *directory, af_call *call, const char *world)
{
    const AfLocate *locate = call->request->locate;
    bool makes = locate->create && call->caller->role >= AF_ROLE_GAME;
    call->context = directory;
    AF_CLUSTER_QUERY(directory->queries, on_located, call,
                     "SELECT * FROM locate($1, $2, $3 > 0, $4)", AF_THIS_NODE(directory->node),
                     AF_TEXT(world ? world : ""), AF_INT(world && makes),
                     AF_TEXT(af_access_sees(call->caller, locate->beside) ? locate->beside : ""));
}

static void add_world(af_call *call, const AfWorldInfo *info)
{
    if (af_access_sees(call->caller, info->name))
        AF_APPEND(&call->arena, call->job.reply.worlds, worlds) =
            af_arena_clone(&call->arena, &info->base);
}

static void on_node_heard(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    for (size_t i = 0; reply->kind_case == AF_REPLY__KIND_WORLDS && i < reply->worlds->n_worlds;
         i++)
        add_world(call, reply->worlds->worlds[i]);
}

static void on_names_heard(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    AfWorldInfo info = AF_WORLD_INFO__INIT;
    info.saved = true;
    for (int row = 0; row < PQntuples(rows); row++) {
        info.name = PQgetvalue(rows, row, 0);
        add_world(call, &info);
    }
    af_worlds_sort(call->job.reply.worlds);
    af_call_answer(call);
}

/* A saved world that no node has loaded is known only to the database. */
static void add_unloaded_worlds(af_call *call)
{
    af_directory *directory = call->context;
    AF_CLUSTER_QUERY(directory->queries, on_names_heard, call,
                     "SELECT name FROM worlds WHERE saved");
}

void af_directory_list(af_directory *directory, af_call *call)
{
    af_reply__init(&call->job.reply);
    call->job.reply.kind_case = AF_REPLY__KIND_WORLDS;
    call->job.reply.worlds = AF_NEW(&call->arena, worlds);
    af_message_to_all(directory->messages, call, call->request, on_node_heard);
    af_inquiries_then(call, add_unloaded_worlds, directory);
}

static void on_all_names_heard(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_world_names *names = call->context;
    for (int row = 0; row < PQntuples(rows); row++)
        AF_APPEND(&call->arena, names, names) =
            af_arena_text(&call->arena, PQgetvalue(rows, row, 0));
    call->then(call);
}

void af_directory_list_names(af_directory *directory, af_call *call, af_world_names *names,
                             af_then *then)
{
    af_call_set_then(call, then, names);
    AF_CLUSTER_QUERY(directory->queries, on_all_names_heard, call, "SELECT name FROM made_worlds");
}

static void on_defaults_heard(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_connection *connection = af_connection_of(call);
    free(connection->default_world);
    connection->default_world = NULL;
    connection->worlds_seen = 0;
    for (int row = 0; row < PQntuples(rows); row++)
        if (af_access_sees(call->caller, PQgetvalue(rows, row, 0)) && !connection->worlds_seen++)
            connection->default_world = af_copy_text(PQgetvalue(rows, row, 0));
    call->knows_default = true;
    af_inquiry_end(call);
}

/* A restore adds worlds without announcing them, but it does raise the tokens' version. */
static uint64_t defaults_version(const af_directory *directory)
{
    return directory->worlds_announced + directory->tokens->version;
}

/* A connection keeps to the only world that it found, while this node has that and hears of no
 * other. The node signs up before it reads, and a world's maker takes the name before it reads who
 * has signed up, so one of the two sees the other. */
bool af_directory_find_defaults(af_directory *directory, af_call *call, af_default_worlds *found)
{
    af_connection *connection = af_connection_of(call);
    const af_host *host =
        connection->worlds_seen == 1 && connection->defaults_version == defaults_version(directory)
            ? af_host_find(directory->hosts, connection->default_world)
            : NULL;
    if (call->knows_default || (host && host->summary.defined)) {
        *found = (af_default_worlds){connection->worlds_seen, connection->default_world};
        return true;
    }
    if (!directory->keeps_defaults)
        AF_CLUSTER_QUERY(
            directory->queries, NULL, NULL,
            "INSERT INTO default_keepers SELECT id FROM nodes WHERE id = $1 FOR KEY SHARE "
            "ON CONFLICT DO NOTHING",
            AF_THIS_NODE(directory->node));
    directory->keeps_defaults = true;
    connection->defaults_version = defaults_version(directory);
    call->inquiries++;
    AF_CLUSTER_QUERY(
        directory->queries, on_defaults_heard, call,
        "SELECT name FROM made_worlds WHERE NOT is_fork LIMIT CASE WHEN $1 = 0 THEN 2 END",
        AF_INT(call->caller->grant->n_worlds));
    return false;
}

void af_directory_announce(af_directory *directory, af_call *call, af_then *then, void *context)
{
    AfLocate locate = AF_LOCATE__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_LOCATE;
    request.locate = &locate;
    af_message_to_selected(directory->messages, call, &request, "SELECT node FROM default_keepers");
    af_inquiries_then(call, then, context);
}

void af_directory_forget_defaults(af_directory *directory)
{
    directory->worlds_announced++;
    directory->keeps_defaults = false;
    AF_CLUSTER_QUERY(directory->queries, NULL, NULL, "DELETE FROM default_keepers WHERE node = $1",
                     AF_THIS_NODE(directory->node));
}
