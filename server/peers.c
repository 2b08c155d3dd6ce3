#include "server/peers.h"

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
    for (size_t i = 0; call->moves && i < call->request->publish->n_events; i++)
        if (move_at(call, i) && is_busy(call->server, move_at(call, i)->to_world))
            return true;
    return is_busy(call->server, source_of(call->request));
}

static bool check_move(const af_call *call, const AfMove *move, const char *world, af_error *error)
{
    const af_host *destination = af_host_find(call->server, move->to_world);
    if (!af_name_check("to_world", move->to_world, true, error))
        return false;
    if (!destination || !destination->summary.defined)
        return af_hosts_not_found(call, "to_world", move->to_world, error);
    if (strcmp(move->to_world, world) == 0)
        return af_fail_at(error, "to_world", AF_CODE_INVALID,
                          "to_world is this world; name another");
    return af_world_admits(destination->world, move->who, world, error);
}

static void veto_moves(af_call *call, const char *world)
{
    call->vetoes = AF_NEW(&call->arena, published);
    for (size_t i = 0; i < call->request->publish->n_events; i++) {
        if (!move_at(call, i) || check_move(call, move_at(call, i), world, &call->error))
            continue;
        AfRefusal *refusal = AF_NEW(&call->arena, refusal);
        refusal->event = i;
        refusal->error = af_error_to_message(&call->error, &call->arena);
        AF_APPEND(&call->arena, call->vetoes, refusals) = refusal;
    }
}

/* The definition joins the request's bytes, so that a replay needs no other world. */
static void inherit(af_call *call, af_reader definition)
{
    AfRequest addition = AF_REQUEST__INIT;
    addition.inherited = (ProtobufCBinaryData){
        definition.size, af_arena_copy(&call->arena, definition.bytes, definition.size)};
    uint8_t *bytes =
        af_arena_alloc(&call->arena, call->bytes.size + af_request__get_packed_size(&addition));
    memcpy(bytes, call->bytes.bytes, call->bytes.size);
    call->bytes = (af_reader){bytes, call->bytes.size +
                                         af_request__pack(&addition, bytes + call->bytes.size)};
    call->request->inherited = addition.inherited;
}

bool af_peers_consult(af_call *call, const char *world)
{
    const char *from = source_of(call->request);
    if (call->moves)
        veto_moves(call, world);
    if (!*from)
        return true;
    const af_host *source = af_host_find(call->server, from),
                  *instance = af_host_find(call->server, world);
    if (source && source->summary.defined) {
        if (!af_request_is_fork(call->request))
            inherit(call, af_world_definition(source->world));
    } else if (!instance || !instance->summary.defined) { /* Else it is a resend, or a conflict. */
        af_hosts_not_found(call, "from", from, &call->error);
        af_call_refuse(call);
        return false;
    }
    return true;
}
