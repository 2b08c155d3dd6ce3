#include "server/cluster/directory.h"

#include "server/call/access.h"
#include "server/cluster/claims.h"
#include "server/cluster/cluster.h"
#include "server/cluster/requests.h"

static void on_located(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    AfPlace place = PQntuples(rows) ? af_place_of(rows) : call->server->cluster->place;
    af_call_place(call, &place);
}

void af_directory_locate(af_call *call, const char *world)
{
    const AfLocate *locate = call->request->locate;
    bool makes = locate->create && call->connection->role >= AF_ROLE_GAME;
    AF_CLUSTER_QUERY(
        call->server, on_located, call, "SELECT * FROM locate($1, $2, $3 > 0, $4)",
        AF_INT(call->server->cluster->postgres.node), AF_TEXT(world ? world : ""),
        AF_INT(world && makes),
        AF_TEXT(af_access_sees(call->connection, locate->beside) ? locate->beside : ""));
}

static void add_world(af_call *call, const AfWorldInfo *info)
{
    if (af_access_sees(call->connection, info->name))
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

/* A node's word on a world goes before the bare name. */
static int compare_worlds(const void *a, const void *b)
{
    const AfWorldInfo *first = *(AfWorldInfo *const *)a, *second = *(AfWorldInfo *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : AF_ORDER(!first->place, !second->place);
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
    AfWorlds *list = call->job.reply.worlds;
    size_t kept = 0;
    if (list->n_worlds)
        qsort(list->worlds, list->n_worlds, sizeof *list->worlds, compare_worlds);
    for (size_t i = 0; i < list->n_worlds; i++)
        if (!kept || strcmp(list->worlds[i]->name, list->worlds[kept - 1]->name) != 0)
            list->worlds[kept++] = list->worlds[i];
    list->n_worlds = kept;
    af_call_answer(call);
}

static void add_the_homeless(af_call *call)
{
    AF_CLUSTER_QUERY(call->server, on_names_heard, call, "SELECT name FROM worlds WHERE saved");
}

void af_directory_list(af_call *call)
{
    af_reply__init(&call->job.reply);
    call->job.reply.kind_case = AF_REPLY__KIND_WORLDS;
    call->job.reply.worlds = AF_NEW(&call->arena, worlds);
    af_post_to_all(call, call->request, on_node_heard);
    af_inquiries_then(call, add_the_homeless);
}

static void on_defaults_heard(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_connection *connection = call->connection;
    free(connection->default_world);
    connection->default_world = NULL;
    connection->worlds_seen = 0;
    for (int row = 0; row < PQntuples(rows); row++)
        if (af_access_sees(connection, PQgetvalue(rows, row, 0)) && !connection->worlds_seen++)
            connection->default_world = af_copy_text(PQgetvalue(rows, row, 0));
    call->knows_default = true;
    af_inquiry_end(call);
}

/* A restore, which sends no letters, raises the tokens' version. */
static uint64_t defaults_version(const af_cluster *cluster)
{
    return cluster->worlds_announced + cluster->tokens_version;
}

/* A connection keeps to the only world that it found, while this node has that and hears of no
 * other. The node signs up before it reads, and a world's maker takes the name before it reads who
 * has signed up, so one of the two sees the other. */
bool af_directory_knows_default(af_call *call)
{
    af_connection *connection = call->connection;
    af_cluster *cluster = call->server->cluster;
    const af_host *host =
        connection->worlds_seen == 1 && connection->defaults_version == defaults_version(cluster)
            ? af_host_find(call->server, connection->default_world)
            : NULL;
    if (call->knows_default || (host && host->summary.defined))
        return true;
    if (!cluster->keeps_defaults)
        AF_CLUSTER_QUERY(
            call->server, NULL, NULL,
            "INSERT INTO default_keepers SELECT id FROM nodes WHERE id = $1 FOR KEY SHARE "
            "ON CONFLICT DO NOTHING",
            AF_INT(cluster->postgres.node));
    cluster->keeps_defaults = true;
    connection->defaults_version = defaults_version(cluster);
    call->inquiries++;
    AF_CLUSTER_QUERY(
        call->server, on_defaults_heard, call,
        "SELECT name FROM made_worlds WHERE NOT is_fork LIMIT CASE WHEN $1 = 0 THEN 2 END",
        AF_INT(connection->grant->n_worlds));
    af_call_hold(call, af_hosts_route);
    return false;
}

void af_directory_announce(af_call *call, void (*then)(af_call *))
{
    AfLocate locate = AF_LOCATE__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_LOCATE;
    request.locate = &locate;
    af_post_to_selected(call, &request, "SELECT node FROM default_keepers");
    af_inquiries_then(call, then);
}

void af_directory_forget_defaults(af_server *server)
{
    server->cluster->worlds_announced++;
    server->cluster->keeps_defaults = false;
    AF_CLUSTER_QUERY(server, NULL, NULL, "DELETE FROM default_keepers WHERE node = $1",
                     AF_INT(server->cluster->postgres.node));
}
