#include "server/cluster/handover.h"

#include <assert.h>

#include "core/engine.h"
#include "server/call/inquiry.h"
#include "server/cluster/redirect.h"
#include "server/net/feed.h"
#include "server/os/log.h"

/* A larger world goes on running while it is stored and loaded. */
enum { HALTED_BYTES_MAX = 4 << 20 };

static bool check_move(const af_cluster_node *node, const af_host *host, const char *to,
                       af_error *error)
{
    const af_member *next_owner = af_member_at(node, to);
    if (!host->summary.saved)
        return af_fail(error, AF_CODE_CONFLICT,
                       "the world \"%s\" is not saved, so it stays on its node until it ends",
                       host->name);
    if (*to && !next_owner)
        return af_no_member_at("to", to, error);
    if (next_owner && !next_owner->is_responsive)
        return af_fail_at(error, "to", AF_CODE_UNAVAILABLE, "the node at %s is silent", to);
    return node->members.count > 1 ||
           af_fail(error, AF_CODE_CONFLICT, "there is no other node; start one first");
}

/* A resend without `to` would chase the world from node to node. */
static bool has_arrived(const af_cluster_node *node, const af_host *host, const AfRequest *request)
{
    if (*request->move_world->to)
        return strcmp(request->move_world->to, node->place.address) == 0;
    return request->ticket && host->claim.loaded_ns &&
           request->ticket->age_ms > (uv_hrtime() - host->claim.loaded_ns) / AF_NS_PER_MS;
}

/* Redirects the clients that have a stream from the world or wait for its moves. The next owner
 * finishes those moves, and answers a resend once it has. */
static void send_clients_on(const af_host *host, const AfPlace *place, const char *why)
{
    AF_ARRAY(af_connection *) clients = {0};
    for (const af_call *mover = host->awaiting_moves; mover; mover = mover->next)
        if (mover->caller)
            AF_PUSH(&clients) = af_connection_of(mover);
    for (const af_feed *feed = host->feeds; feed; feed = feed->next)
        if (feed->connection)
            AF_PUSH(&clients) = feed->connection;
    AF_EACH (client, &clients)
        af_turn_away(*client, 0, place, why);
    free(clients.items);
}

static void purge_copy(af_call *call)
{
    af_purge_await(call->context, call);
}

static void on_released(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    af_handovers *handovers = call->context;
    af_host *host = af_host_find(handovers->hosts, call->origin);
    AfPlace place = af_place_of(rows);
    send_clients_on(host, &place, af_moved_text(&call->arena, host->name, &place));
    af_log("handed the world \"%s\" to %s", host->name, place.address);
    assert(host->halted && host->id && handovers->under_way);
    af_checkpoints_forget(handovers->checkpoints, host);
    af_host_vacate(host);
    handovers->under_way--;
    handovers->purges->owed = handovers->has_leftovers = true;

    AfLocate locate = AF_LOCATE__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_LOCATE;
    request.locate = &locate;
    af_message_to_world(handovers->messages, af_inquiry(call, &request, 0, af_inquiry_keep_reply),
                        host->name);
    af_inquiries_then(call, purge_copy, handovers->purges);
}

static void release(af_call *call)
{
    af_handovers *handovers = call->context;
    const af_call *asked = call == handovers->heirs.attempt ? call->maker : call;
    AF_CLUSTER_QUERY(
        handovers->queries, on_released, call, "SELECT * FROM hand_over($1, $2, $3, $4, $5)",
        AF_THIS_NODE(handovers->node), AF_TEXT(call->origin),
        AF_INT(af_host_find(handovers->hosts, call->origin)->claim.epoch),
        AF_TEXT(call->request->move_world->to), AF_TEXT(asked->request->move_world->to));
}

static void begin_again(af_call *call)
{
    af_handovers *handovers = call->context;
    af_host_enqueue(af_host_ensure(handovers->hosts, call->origin), call);
}

/* So that only the changes since are left for when it halts. */
static void store_while_running(af_call *call)
{
    af_handovers *handovers = call->context;
    af_checkpoints_await(handovers->checkpoints, call, begin_again, handovers);
}

void af_handovers_init(af_handovers *handovers)
{
    handovers->heirs = (af_heirs){.node = handovers->node,
                                  .queries = handovers->queries,
                                  .messages = handovers->messages,
                                  .hosts = handovers->hosts,
                                  .pacing = &handovers->checkpoints->pacing,
                                  .otherwise = store_while_running,
                                  .context = handovers};
}

static void halt(af_handovers *handovers, af_host *host, af_call *call)
{
    handovers->under_way++;
    call->context = handovers;
    af_host_halt(host);
}

void af_handover_begin(af_handovers *handovers, af_host *host, af_call *call)
{
    bool is_first_try = !call->origin;
    call->origin = af_arena_text(&call->arena, host->name);
    if (has_arrived(handovers->node, host, call->request)) {
        af_call_place(call, &handovers->node->place);
    } else if (!check_move(handovers->node, host, call->request->move_world->to, &call->error)) {
        af_call_refuse(call);
    } else if (call == handovers->heirs.attempt) {
        if (af_heir_has_caught_up(&handovers->heirs, host, call)) {
            halt(handovers, host, call);
            release(call);
        }
    } else if (is_first_try && af_snapshot_estimate(host->world, true) > HALTED_BYTES_MAX) {
        af_heirs_ready(&handovers->heirs, call);
    } else {
        halt(handovers, host, call);
        af_checkpoints_await(handovers->checkpoints, call, release, handovers);
    }
}

void af_leftovers_clear(af_handovers *handovers)
{
    if (!handovers->has_leftovers || handovers->purges->owed || handovers->under_way)
        return;
    handovers->purges->owed = handovers->checkpoints->dropped.count;
    handovers->has_leftovers = handovers->purges->owed;
    if (!handovers->has_leftovers)
        AF_CLUSTER_QUERY(handovers->queries, NULL, NULL, "DELETE FROM leftovers WHERE address = $1",
                         AF_TEXT(handovers->node->place.address));
}

static void on_checked(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    if (call->job.reply.kind_case == AF_REPLY__KIND_PUBLISHED)
        call->job.reply.published->erase_pending |= PQntuples(rows) > 0;
    af_call_answer(call);
}

void af_leftovers_check(af_handovers *handovers, af_call *call)
{
    AF_CLUSTER_QUERY(handovers->queries, on_checked, call,
                     "SELECT FROM leftovers JOIN worlds ON id = world WHERE name = $1",
                     AF_TEXT(call->origin));
}
