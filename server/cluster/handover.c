#include "server/cluster/handover.h"

#include "server/cluster/claims.h"
#include "server/cluster/cluster.h"
#include "server/cluster/pulse.h"
#include "server/cluster/requests.h"
#include "server/net/feed.h"
#include "server/os/log.h"

static bool check_move(const af_host *host, const char *to, af_error *error)
{
    const af_cluster *cluster = host->server->cluster;
    const af_member *heir = af_member_at(cluster, to);
    if (!host->summary.saved)
        return af_fail(error, AF_CODE_CONFLICT,
                       "the world \"%s\" is not saved, so it stays on its node until it ends",
                       host->name);
    if (*to && !heir)
        return af_fail_at(error, "to", AF_CODE_NOT_FOUND,
                          "no node is at \"%.255s\"; `affect cluster status` lists them", to);
    if (heir && !heir->is_prompt)
        return af_fail_at(error, "to", AF_CODE_UNAVAILABLE, "the node at %s is silent", to);
    return cluster->members.count > 1 ||
           af_fail(error, AF_CODE_CONFLICT, "there is no other node; start one first");
}

/* A resend without `to` would chase the world from node to node. */
static bool has_arrived(const af_host *host, const AfRequest *request)
{
    if (*request->move_world->to)
        return strcmp(request->move_world->to, host->server->cluster->place.address) == 0;
    return request->ticket && host->claim.loaded_ns &&
           request->ticket->age_ms > (uv_hrtime() - host->claim.loaded_ns) / AF_NS_PER_MS;
}

static void on_heir_heard(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    call->job.reply = *(AfReply *)af_arena_clone(&call->arena, &reply->base);
}

/* Moves go on from the next owner, where a resend waits for them. */
static void send_clients_on(const af_host *host, const AfPlace *place, const char *why)
{
    AF_ARRAY(af_connection *) clients = {0};
    for (const af_call *mover = host->awaiting_moves; mover; mover = mover->next)
        if (mover->connection)
            AF_PUSH(&clients) = mover->connection;
    for (const af_feed *feed = host->feeds; feed; feed = feed->next)
        if (feed->connection)
            AF_PUSH(&clients) = feed->connection;
    AF_EACH (client, &clients)
        af_turn_away(*client, 0, place, why);
    free(clients.items);
}

static void on_released(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_host *host = af_host_find(call->server, call->origin);
    AfPlace place = af_place_of(rows);
    send_clients_on(host, &place, af_moved_text(&call->arena, host->name, &place));
    af_log("handed the world \"%s\" to %s", host->name, place.address);
    af_checkpoints_forget(host);
    host->id = host->claim.epoch = 0;
    af_host_vacate(host);
    call->server->cluster->handovers--;
    call->server->purges.owed = call->server->cluster->has_leftovers = true;

    AfLocate locate = AF_LOCATE__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_LOCATE;
    request.locate = &locate;
    af_post_to_world(af_inquiry(call, &request, 0, on_heir_heard), host->name);
    af_inquiries_then(call, af_purge_await);
}

static void release(af_call *call)
{
    AF_CLUSTER_QUERY(call->server, on_released, call, "SELECT * FROM hand_over($1, $2, $3, $4)",
                     AF_INT(call->server->cluster->postgres.node), AF_TEXT(call->origin),
                     AF_INT(af_host_find(call->server, call->origin)->claim.epoch),
                     AF_TEXT(call->request->move_world->to));
}

void af_handover_begin(af_host *host, af_call *call)
{
    af_cluster *cluster = host->server->cluster;
    if (has_arrived(host, call->request)) {
        af_call_place(call, &cluster->place);
    } else if (check_move(host, call->request->move_world->to, &call->error)) {
        cluster->handovers++;
        call->origin = af_arena_text(&call->arena, host->name);
        af_host_halt(host);
        af_checkpoints_await(call, release);
    } else {
        af_call_refuse(call);
    }
}

void af_leftovers_clear(af_server *server)
{
    af_cluster *cluster = server->cluster;
    if (!cluster->has_leftovers || server->purges.owed || cluster->handovers)
        return;
    server->purges.owed = server->checkpoints.dropped.count;
    cluster->has_leftovers = server->purges.owed;
    if (!cluster->has_leftovers)
        AF_CLUSTER_QUERY(server, NULL, NULL, "DELETE FROM leftovers WHERE address = $1",
                         AF_TEXT(cluster->place.address));
}

static void on_checked(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    if (call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
        call->job.reply.published->erase_pending |= PQntuples(rows) > 0;
    af_call_answer(call);
}

void af_leftovers_check(af_call *call)
{
    AF_CLUSTER_QUERY(call->server, on_checked, call,
                     "SELECT FROM leftovers JOIN worlds ON id = world WHERE name = $1",
                     AF_TEXT(call->origin));
}
