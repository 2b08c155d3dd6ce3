#include "server/cluster/requests.h"

#include "server/call/inquiry.h"
#include "server/cluster/redirect.h"
#include "server/os/log.h"
#include "server/worlds/listing.h"

/* In a drain. Each world is halted until those before it have been given away. */
enum { HANDOVERS_AT_ONCE = 128 };

static void finish_done(af_call *call)
{
    if (!call->valid) {
        af_call_refuse(call);
        return;
    }
    af_call_frame_done(call);
    af_call_finish(call);
}

static void on_nodes_listed(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    AfNodes *nodes = AF_NEW(&call->arena, nodes);
    for (int row = 0; row < PQntuples(rows); row++) {
        AfNode *node = AF_NEW(&call->arena, node);
        node->place = AF_NEW(&call->arena, place);
        node->place->address = PQgetvalue(rows, row, 0);
        node->place->http = PQgetvalue(rows, row, 1);
        node->daemon = PQgetvalue(rows, row, 2);
        node->worlds = af_cell_int(rows, row, 3);
        node->characters = node->worlds ? af_cell_int(rows, row, 4) : 0;
        node->state = af_cell_int(rows, row, 5);
        AF_APPEND(&call->arena, nodes, nodes) = node;
    }
    af_call_frame_as(call, AF_REPLY__KIND_NODES, nodes);
    af_call_finish(call);
}

static void list_nodes(af_call *call)
{
    af_cluster_requests *requests = call->context;
    if (!call->valid) {
        af_call_refuse(call);
        return;
    }
    AF_CLUSTER_QUERY(
        requests->queries, on_nodes_listed, call,
        "SELECT address, http, daemon, (SELECT count(*) FROM made_worlds WHERE owner = n.id), "
        "characters, CASE WHEN id NOT IN (SELECT id FROM prompt_nodes) THEN $1 "
        "WHEN draining THEN $2 ELSE $3 END FROM current_nodes n UNION "
        "SELECT address, '', '', 0, 0, $4 FROM leftovers "
        "WHERE address NOT IN (SELECT address FROM nodes) ORDER BY address",
        AF_INT(AF_NODE_STATE_SILENT), AF_INT(AF_NODE_STATE_DRAINING), AF_INT(AF_NODE_STATE_UP),
        AF_INT(AF_NODE_STATE_DOWN));
}

static void on_forgotten(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    call->valid =
        PQntuples(rows) || af_no_member_at("node", call->request->drain->node, &call->error);
    list_nodes(call);
}

static void drain(af_call *call)
{
    af_cluster_requests *requests = call->context;
    const char *address = call->request->drain->node;
    const af_member *member = af_member_at(requests->node, address);
    if (!member) {
        AF_CLUSTER_QUERY(requests->queries, on_forgotten, call,
                         "DELETE FROM leftovers WHERE address = $1 RETURNING world",
                         AF_TEXT(address));
        return;
    }
    af_message_to_node(requests->messages,
                       af_inquiry(call, call->request, 0, af_inquiry_must_succeed), member->id);
    af_inquiries_then(call, list_nodes, requests);
}

static void on_handed_over(af_call *call, size_t index, const AfReply *reply);

static void hand_over(af_call *call, size_t index)
{
    af_cluster_requests *requests = call->context;
    AfMoveWorld move = AF_MOVE_WORLD__INIT;
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_MOVE_WORLD;
    request.move_world = &move;
    if (index >= call->job.reply.worlds->n_worlds || requests->node->loop->stopping)
        return;
    af_call *part = af_inquiry(call, &request, index, on_handed_over);
    part->stays = true;
    af_host_enqueue(af_host_ensure(requests->hosts, call->job.reply.worlds->worlds[index]->name),
                    part);
}

/* An unsaved world refuses, and stays; another may have been dropped. */
static void on_handed_over(af_call *call, size_t index, const AfReply *reply)
{
    if (af_reply_code(reply) != AF_CODE_CONFLICT && af_reply_code(reply) != AF_CODE_NOT_FOUND)
        af_inquiry_must_succeed(call, index, reply);
    hand_over(call, index + HANDOVERS_AT_ONCE);
}

static void on_draining(void *subject, const PGresult *rows)
{
    af_call *call = subject;
    if ((call->valid =
             PQntuples(rows) || af_fail(&call->error, AF_CODE_CONFLICT,
                                        "no other node could take its worlds; start one")))
        af_log("draining");
    AfWorlds *own = call->job.reply.worlds = AF_NEW(&call->arena, worlds);
    for (int row = 1; row < PQntuples(rows); row++) {
        AfWorldInfo *world = AF_NEW(&call->arena, world_info);
        world->name = af_arena_text(&call->arena, PQgetvalue(rows, row, 0));
        AF_APPEND(&call->arena, own, worlds) = world;
    }
    for (size_t index = 0; index < HANDOVERS_AT_ONCE; index++)
        hand_over(call, index);
    af_inquiries_then(call, finish_done, call->context);
}

void af_node_answer(af_cluster_requests *requests, af_call *call)
{
    call->context = requests;
    switch (call->request->kind_case) {
    case AF_REQUEST__KIND_LIST_WORLDS:
        af_hosts_list(requests->hosts, call);
        break;
    case AF_REQUEST__KIND_ERASE_EVERYWHERE:
        af_purge_dropped(requests->purges, call);
        break;
    case AF_REQUEST__KIND_SYNC:
        af_sync(requests->projection, call);
        break;
    case AF_REQUEST__KIND_DRAIN:
        AF_CLUSTER_QUERY(requests->queries, on_draining, call, "SELECT drain($1)",
                         AF_THIS_NODE(requests->node));
        break;
    case AF_REQUEST__KIND_MOVE_WORLD:
        af_preload(requests->preloads, call);
        break;
    case AF_REQUEST__KIND_LOCATE: /* A world is about to be made. */
        af_directory_forget_defaults(requests->directory);
        finish_done(call);
        break;
    default: /* A change of tokens: the poll that brought this has brought them too. */
        finish_done(call);
    }
}

bool af_cluster_dispatch(af_cluster_requests *requests, af_call *call)
{
    AfRequest__KindCase kind = call->request->kind_case;
    const char *why_not = af_node_why_unavailable(requests->node);
    if (kind == AF_REQUEST__KIND_STATUS || kind == AF_REQUEST__KIND_CANCEL)
        return false;
    if (why_not) {
        af_call_turn_away(call, NULL, why_not);
        return true;
    }
    call->context = requests;
    switch (kind) {
    case AF_REQUEST__KIND_LIST_WORLDS:
        af_directory_list(requests->directory, call);
        return true;
    case AF_REQUEST__KIND_SYNC:
        af_message_to_all(requests->messages, call, call->request, af_inquiry_must_succeed);
        af_inquiries_then(call, finish_done, call->context);
        return true;
    case AF_REQUEST__KIND_CREATE_TOKEN:
    case AF_REQUEST__KIND_REVOKE_TOKEN:
        af_shared_tokens_change(requests->tokens, call);
        return true;
    case AF_REQUEST__KIND_BACKUP:
        if (call->request->backup->offset)
            return false;
        af_cluster_back_up(requests->backups, call);
        return true;
    case AF_REQUEST__KIND_LIST_NODES:
        list_nodes(call);
        return true;
    case AF_REQUEST__KIND_DRAIN:
        drain(call);
        return true;
    default:
        return false;
    }
}
