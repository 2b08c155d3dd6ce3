#include "server/worlds/peers.h"

#include "proto/wire/check.h"
#include "server/call/inquiry.h"
#include "server/server.h"

static const char *source_of(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_APPLY ? request->apply->from : "";
}

static const AfMove *move_at(const af_call *call, size_t index)
{
    const AfEvent *event = call->request->publish->events[index];
    return event->kind_case == AF_EVENT__KIND_MOVE ? event->move : NULL;
}

static bool is_busy(af_server *server, const char *name)
{
    af_host *host = *name ? af_host_find(server, name) : NULL;
    bool busy = host && (host->away || host->calls);
    if (busy)
        host->awaited = true;
    return busy;
}

bool af_peers_are_busy(const af_call *call)
{
    if (call->server->cluster)
        return false;
    for (size_t i = 0; call->moves && i < call->request->publish->n_events; i++)
        if (move_at(call, i) && is_busy(call->server, move_at(call, i)->to_world))
            return true;
    return is_busy(call->server, source_of(call->request));
}

static void veto(af_call *call, size_t index)
{
    AfRefusal *refusal = AF_NEW(&call->arena, refusal);
    refusal->event = index;
    refusal->error = af_error_to_message(&call->error, &call->arena);
    AF_APPEND(&call->arena, call->vetoes, refusals) = refusal;
}

static void veto_unknown_world(af_call *call, size_t index)
{
    af_hosts_not_found(call, "to_world", move_at(call, index)->to_world, &call->error);
    veto(call, index);
}

static void on_destination_heard(af_call *call, size_t index, const AfReply *reply)
{
    if (af_reply_code(reply) == AF_CODE_NOT_FOUND) {
        veto_unknown_world(call, index);
    } else if (af_reply_code(reply)) {
        af_error_from_message(&call->error, reply->error);
        veto(call, index);
    }
}

static void ask(af_call *call, const char *world, AfTransfer *question, size_t index,
                af_heard *heard)
{
    AfRequest request = AF_REQUEST__INIT;
    request.kind_case = AF_REQUEST__KIND_TRANSFER;
    request.transfer = question;
    af_hosts_send(af_inquiry(call, &request, index, heard), world);
}

static bool check_destination(const AfMove *move, const char *world, af_error *error)
{
    return af_check_message(&move->base, error) &&
           af_name_check("to_world", move->to_world, true, error) &&
           (strcmp(move->to_world, world) != 0 ||
            af_fail_at(error, "to_world", AF_CODE_INVALID, "to_world is this world; name another"));
}

static void check_move(af_call *call, size_t index, const char *world)
{
    const AfMove *move = move_at(call, index);
    const af_host *destination = af_host_find(call->server, move->to_world);
    if (!check_destination(move, world, &call->error)) {
        veto(call, index);
        return;
    }
    if (call->server->cluster) {
        AfTransfer question = AF_TRANSFER__INIT;
        question.stage_case = AF_TRANSFER__STAGE_ADMIT;
        question.admit = move->who;
        question.from_world = (char *)world;
        ask(call, move->to_world, &question, index, on_destination_heard);
    } else if (!destination || !destination->summary.defined) {
        veto_unknown_world(call, index);
    } else if (!af_world_admits(destination->world, move->who, world, &call->error)) {
        veto(call, index);
    }
}

/* The definition joins the request's bytes, so that a replay needs no other world. */
static void inherit(af_call *call, const AfReply *loan)
{
    AfRequest lineage = AF_REQUEST__INIT, addition = AF_REQUEST__INIT;
    for (size_t i = 0; i < loan->n_sources; i++)
        AF_APPEND(&call->arena, &lineage, sources) = af_arena_text(&call->arena, loan->sources[i]);
    af_call_amend(call, &lineage);
    call->request->sources = lineage.sources;
    call->request->n_sources = lineage.n_sources;
    af_reader definition = {loan->inherited.data, loan->inherited.len};
    addition.inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
    af_call_amend(call, &addition);
    call->request->inherited = (ProtobufCBinaryData){
        definition.size, (uint8_t *)call->bytes.bytes + call->bytes.size - definition.size};
}

static void on_source_heard(af_call *call, size_t index, const AfReply *reply)
{
    (void)index;
    call->lacks_source = reply->kind_case != AF_REPLY__KIND_INHERITED;
    if (!call->lacks_source && !af_request_is_fork(call->request))
        inherit(call, reply);
}

static AfReply lend(const af_host *source, af_arena *arena)
{
    af_reader definition = af_world_definition(source->world);
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_INHERITED;
    reply.inherited = (ProtobufCBinaryData){definition.size, (uint8_t *)definition.bytes};
    reply.n_sources = af_world_sources(source->world, arena, &reply.sources);
    return reply;
}

static void check_source(af_call *call, const char *from)
{
    const af_host *source = af_host_find(call->server, from);
    if (call->server->cluster) {
        AfTransfer question = AF_TRANSFER__INIT;
        question.stage_case = AF_TRANSFER__STAGE_LEND;
        ask(call, from, &question, 0, on_source_heard);
    } else if (!source || !source->summary.defined) {
        call->lacks_source = true; /* No matter if it is a resend. */
    } else if (!af_request_is_fork(call->request)) {
        AfReply loan = lend(source, &call->arena);
        inherit(call, &loan);
    }
}

static int compare_refusals(const void *a, const void *b)
{
    return AF_ORDER((*(AfRefusal *const *)a)->event, (*(AfRefusal *const *)b)->event);
}

static void route_again(af_call *call)
{
    if (call->vetoes && call->vetoes->n_refusals)
        qsort(call->vetoes->refusals, call->vetoes->n_refusals, sizeof *call->vetoes->refusals,
              compare_refusals);
    af_hosts_route(call);
}

bool af_peers_consult(af_call *call, const char *world)
{
    if (call->knows_peers)
        return true;
    call->knows_peers = true;
    call->moves =
        call->moves && call->request->publish->n_events <= AF_BATCH_MAX; /* Or is refused. */
    if (call->moves)
        call->vetoes = AF_NEW(&call->arena, published);
    for (size_t i = 0; call->moves && i < call->request->publish->n_events; i++)
        if (move_at(call, i))
            check_move(call, i, world);
    if (*source_of(call->request))
        check_source(call, source_of(call->request));
    if (!call->inquiries)
        return true;
    af_call_hold(call, route_again);
    return false;
}

bool af_request_is_question(const AfRequest *request)
{
    return request->kind_case == AF_REQUEST__KIND_TRANSFER &&
           (request->transfer->stage_case == AF_TRANSFER__STAGE_ADMIT ||
            request->transfer->stage_case == AF_TRANSFER__STAGE_LEND);
}

void af_peers_answer(const af_host *host, af_call *call)
{
    const AfTransfer *question = call->request->transfer;
    if (question->stage_case == AF_TRANSFER__STAGE_LEND) {
        AfReply reply = lend(host, &call->arena);
        af_call_frame(call, &reply);
    } else if (af_world_admits(host->world, question->admit, question->from_world, &call->error)) {
        af_call_frame_done(call);
    } else {
        af_frame_error(&call->reply, 0, &call->error);
    }
    af_call_finish(call);
}
