#include "server/front/intake.h"

#include <stdio.h>

#include "proto/wire/requests.h"
#include "server/call/access.h"
#include "server/durable/backups.h"
#include "server/durable/projection.h"
#include "server/front/admission.h"
#include "server/net/feed.h"
#include "server/turns/routing.h"
#include "server/turns/sweep.h"
#include "server/worlds/listing.h"

enum {
    DECODE_ON_LOOP_BYTES = 256 << 10, /* About 3 ms. */
    LONG_REPLY_BYTES = 1 << 20,
};
#define TURN_NS (AF_NS_PER_MS / 2) /* For one connection. */
#define PASS_NS (2 * AF_NS_PER_MS)

static bool greet(af_intake *intake, af_call *call)
{
    af_connection *connection = af_connection_of(call);
    const AfHello *hello = call->request->hello;
    if (connection->greeted || call->request->kind_case != AF_REQUEST__KIND_HELLO)
        return af_fail(&call->error, AF_CODE_PROTOCOL,
                       "send a hello as the first request, and only then");
    if (!af_check_hello(hello, &call->error) ||
        !af_access_admit(call->caller, intake->token_requests->tokens, hello->token, &call->error))
        return false;
    connection->greeted = true;
    snprintf(call->caller->id, sizeof call->caller->id, "%s", hello->client_id);
    AfWelcome *welcome = AF_NEW(&call->arena, welcome);
    welcome->version = AF_PROTOCOL_VERSION;
    welcome->daemon = AF_VERSION;
    welcome->role = call->caller->grant->role;
    welcome->read_only = intake->capacity->read_only;
    intake->placement->welcome(intake->placement, call, welcome);
    af_call_frame_as(call, AF_REPLY__KIND_WELCOME, welcome);
    return true;
}

static bool check_envelope(af_intake *intake, af_call *call)
{
    const AfRequest *request = call->request;
    if (!af_check_envelope(request, &call->error))
        return false;
    if (request->ticket && request->ticket->number && !*call->caller->id)
        return af_fail_at(&call->error, "ticket", AF_CODE_INVALID,
                          "a ticket needs a client_id; give one in the hello");
    if (!af_access_allows(call) ||
        !af_admission_allows(intake->capacity, intake->turns->hosts, call))
        return false;
    if (af_is_stream(request->kind_case))
        return (call->feed = af_feed_open(af_connection_of(call), request->id, &call->error));
    return true;
}

/* These requests are small and their replies large, so they count for more against the connection's
 * limit, and only a few can wait for a busy world. */
static void weigh_reply(af_call *call)
{
    AfRequest__KindCase kind = call->request->kind_case;
    if (kind == AF_REQUEST__KIND_LIST || kind == AF_REQUEST__KIND_EXPORT_WORLD ||
        kind == AF_REQUEST__KIND_RECORD || af_request_reads_past(call->request)) {
        call->weight += LONG_REPLY_BYTES;
        af_connection_of(call)->call_bytes += LONG_REPLY_BYTES;
    }
}

static void route_to_world(af_intake *intake, af_call *call)
{
    if (!af_route_call(intake->turns, call))
        af_connection_hold(call);
}

static void dispatch(af_intake *intake, af_call *call)
{
    if (intake->placement->take(intake->placement, call))
        return;
    switch (call->request->kind_case) {
    case AF_REQUEST__KIND_CANCEL:
        af_feed_cancel(af_connection_of(call), call->request->cancel->id);
        af_call_frame_done(call);
        af_call_finish(call);
        break;
    case AF_REQUEST__KIND_LIST_WORLDS:
        af_hosts_list(intake->turns->hosts, call);
        break;
    case AF_REQUEST__KIND_STATUS:
        af_health_report(intake->monitor, call);
        break;
    case AF_REQUEST__KIND_SYNC:
        af_sync(intake->checkpoints->projection, call);
        break;
    case AF_REQUEST__KIND_ERASE_EVERYWHERE:
        af_sweep_everywhere(intake->turns->hosts, intake->turns->purges, call);
        break;
    case AF_REQUEST__KIND_BACKUP:
        af_backups_route(intake->checkpoints, call);
        break;
    case AF_REQUEST__KIND_DOWNLOAD:
    case AF_REQUEST__KIND_UPLOAD:
        af_shipments_answer(&intake->turns->past->shipments, call);
        break;
    case AF_REQUEST__KIND_RESTORE:
        if (af_restore_name_world(&intake->turns->past->restores, call))
            route_to_world(intake, call);
        else
            af_call_refuse(call);
        break;
    case AF_REQUEST__KIND_CREATE_TOKEN:
    case AF_REQUEST__KIND_REVOKE_TOKEN:
    case AF_REQUEST__KIND_LIST_TOKENS:
        af_token_requests_serve(intake->token_requests, call);
        break;
    default:
        weigh_reply(call);
        route_to_world(intake, call);
    }
}

static void route(af_intake *intake, af_call *call)
{
    af_connection *connection = af_connection_of(call);
    const AfRequest *request = call->request;
    if (!request || !connection->greeted || request->kind_case == AF_REQUEST__KIND_HELLO) {
        if (!request || !call->valid || !greet(intake, call))
            af_connection_fail(connection, request ? request->id : 0, &call->error);
        af_call_finish(call);
    } else if (!call->valid || !check_envelope(intake, call)) {
        af_call_refuse(call);
    } else {
        dispatch(intake, call);
    }
}

/* Requests about the whole daemon wait for the connection's earlier ones, so that they see them. */
static bool must_wait(af_intake *intake, af_call *call)
{
    const af_connection *connection = af_connection_of(call);
    AfRequest__KindCase kind = call->request ? call->request->kind_case : 0;
    if (kind == AF_REQUEST__KIND_SYNC || kind == AF_REQUEST__KIND_LIST_WORLDS ||
        kind == AF_REQUEST__KIND_BACKUP || kind == AF_REQUEST__KIND_ERASE_EVERYWHERE)
        return connection->calls > 1;
    if (connection->calls > 1 && intake->placement->must_follow(kind))
        return true;
    return kind && connection->greeted && af_admission_delays(intake->capacity, call);
}

/* Routes the connection's parked call, if it is ready to go. */
static void unpark(af_intake *intake, af_connection *connection)
{
    af_call *call = connection->parked;
    if (!call || call->decoding || call->inquiries ||
        (must_wait(intake, call) && !connection->closing))
        return;
    connection->parked = NULL;
    if (must_wait(intake, call))
        af_call_finish(call); /* Nobody is left to wake it, or to answer. */
    else
        (call->was_held ? route_to_world : route)(intake, call);
}

static void decode(uv_work_t *work)
{
    af_call *call = AF_OWNER(work, af_call, work);
    call->valid = af_request_decode(&call->arena, &call->bytes, &call->request, &call->error);
    call->moves = call->request && af_request_sends_anyone(call->request);
    call->erases = call->request && af_request_has_event(call->request, AF_EVENT__KIND_ERASE);
}

static void on_decoded(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    af_intake *intake = call->context;
    call->decoding = false;
    af_connection *connection = af_connection_of(call);
    connection->calls++; /* Or finishing its last call could free it here. */
    unpark(intake, connection);
    connection->calls--;
    af_connection_wake(connection);
}

af_call *af_call_unpack(af_calls *calls, af_reader bytes, af_then *done, void *maker)
{
    af_call *call = af_call_new(calls, done, maker);
    call->bytes = (af_reader){af_arena_copy(&call->arena, bytes.bytes, bytes.size), bytes.size};
    decode(&call->work);
    call->request = call->request ? call->request : AF_NEW(&call->arena, request);
    return call;
}

static void start_call(af_intake *intake, af_connection *connection, ProtobufCBinaryData message)
{
    af_call *call = af_connection_open_call(connection, intake->calls, message);
    intake->calls->metrics->requests++;
    call->decoding = message.len > DECODE_ON_LOOP_BYTES;
    if (call->decoding) {
        call->context = intake;
        uv_queue_work(&intake->connections->loop->uv, &call->work, decode, on_decoded);
        return;
    }
    decode(&call->work);
    unpark(intake, connection);
}

static bool may_take(af_intake *intake, const af_connection *connection)
{
    af_connections *connections = intake->connections;
    connections->stalled |= af_checkpoints_are_congested(intake->checkpoints);
    return !connections->loop->stopping && !connections->stalled &&
           af_connection_may_take(connection);
}

/* True if the connection has more to give. */
static bool take_requests(af_intake *intake, af_connection *connection, uint64_t until_ns)
{
    af_feeds_resume(connection);
    unpark(intake, connection);
    while (may_take(intake, connection)) {
        ProtobufCBinaryData message;
        af_frame_status status = af_connection_next_frame(connection, &message);
        if (status == AF_FRAME_PARTIAL)
            return false;
        if (status == AF_FRAME_READY)
            start_call(intake, connection, message);
        if (uv_hrtime() > until_ns)
            return true;
    }
    af_connection_pause(connection);
    return false;
}

static void serve(af_intake *intake, af_connection *connection, uint64_t until_ns)
{
    if (connection->closed) {
        af_connection_rest(connection);
        unpark(intake, connection); /* This may free it. */
        return;
    }
    bool has_more = take_requests(intake, connection, until_ns);
    af_connection_rest(connection);
    if (has_more)
        af_connection_wake(connection);
}

void af_intake_serve(af_intake *intake)
{
    af_connections *connections = intake->connections;
    if (connections->stalled && !af_checkpoints_are_congested(intake->checkpoints)) {
        connections->stalled = false;
        af_connections_wake(connections);
    }
    for (uint64_t start_ns = uv_hrtime(), now_ns = start_ns;
         connections->ready && now_ns - start_ns < PASS_NS; now_ns = uv_hrtime())
        serve(intake, connections->ready, now_ns + TURN_NS);
}
