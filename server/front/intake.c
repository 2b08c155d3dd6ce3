#include "server/front/intake.h"

#include <stdio.h>
#include <string.h>

#include "proto/wire/check.h"
#include "proto/wire/unicode.h"
#include "server/call/access.h"
#include "server/cluster/cluster.h"
#include "server/cluster/pulse.h"
#include "server/cluster/requests.h"
#include "server/durable/backups.h"
#include "server/front/health.h"
#include "server/net/feed.h"
#include "server/server.h"
#include "server/worlds/peers.h"
#include "server/worlds/sweep.h"

enum {
    DECODE_ON_LOOP_BYTES = 256 << 10, /* About 3 ms. */
    LONG_REPLY_BYTES = 1 << 20,
};

static bool greet(af_call *call)
{
    af_connection *connection = call->connection;
    const AfHello *hello = call->request->hello;
    if (connection->greeted || call->request->kind_case != AF_REQUEST__KIND_HELLO)
        return af_fail(&call->error, AF_CODE_PROTOCOL,
                       "send a hello as the first request, and only then");
    if (hello->version != AF_PROTOCOL_VERSION)
        return af_fail_at(&call->error, "version", AF_CODE_PROTOCOL,
                          "version is %u; this daemon speaks version %d", hello->version,
                          AF_PROTOCOL_VERSION);
    if (strlen(hello->client_id) > AF_CLIENT_ID_BYTES_MAX)
        return af_fail_at(&call->error, "client_id", AF_CODE_PROTOCOL,
                          "client_id is too long; use at most %u bytes", AF_CLIENT_ID_BYTES_MAX);
    if (!af_access_admit(connection, hello->token, &call->error))
        return false;
    connection->greeted = true;
    snprintf(connection->client, sizeof connection->client, "%s", hello->client_id);
    AfWelcome *welcome = AF_NEW(&call->arena, welcome);
    welcome->version = AF_PROTOCOL_VERSION;
    welcome->daemon = AF_VERSION;
    welcome->role = connection->grant->role;
    welcome->read_only = call->server->settings->read_only;
    if (call->server->cluster) {
        welcome->cluster = af_pulse_begin(connection, hello->pulses, &call->arena);
        welcome->place = &call->server->cluster->place;
    }
    af_call_frame_as(call, AF_REPLY__KIND_WELCOME, welcome);
    return true;
}

static bool is_for_a_cluster(AfRequest__KindCase kind)
{
    return kind == AF_REQUEST__KIND_LOCATE || kind == AF_REQUEST__KIND_LIST_NODES ||
           kind == AF_REQUEST__KIND_MOVE_WORLD || kind == AF_REQUEST__KIND_DRAIN;
}

static bool check_envelope(af_call *call)
{
    const AfRequest *request = call->request;
    if (!request->kind_case || request->kind_case == AF_REQUEST__KIND_PART)
        return af_fail(&call->error, AF_CODE_INVALID,
                       "the request is empty; set one of its kinds, such as publish");
    if (request->kind_case == AF_REQUEST__KIND_TRANSFER || request->inherited.len ||
        request->n_sources || request->sender)
        return af_fail(
            &call->error, AF_CODE_INVALID,
            "transfer, inherited and sender are the daemon's own; use a move event, or Apply.from");
    if (af_request_is_fork(request) &&
        (!*request->apply->from || request->apply->dry_run || request->apply->without_cast))
        return af_fail_at(
            &call->error, "with_state", AF_CODE_INVALID,
            "with_state needs `from`, and goes with neither dry_run nor without_cast");
    if (!request->id)
        return af_fail_at(&call->error, "id", AF_CODE_INVALID,
                          "id is 0; number each request from 1");
    if (request->ticket && request->ticket->number && !*call->connection->client)
        return af_fail_at(&call->error, "ticket", AF_CODE_INVALID,
                          "a ticket needs a client_id; give one in the hello");
    if (!af_access_allows(call) || !af_room_admits(call))
        return false;
    if (!call->server->cluster && is_for_a_cluster(request->kind_case))
        return af_fail(&call->error, AF_CODE_INVALID,
                       "this daemon is no node of a cluster; a node is started with --cluster");
    if (request->kind_case == AF_REQUEST__KIND_SUBSCRIBE ||
        request->kind_case == AF_REQUEST__KIND_RECORD ||
        request->kind_case == AF_REQUEST__KIND_WATCH)
        return (call->feed = af_feed_open(call->connection, request->id, &call->error));
    return true;
}

/* These ask for much in a few bytes, so only a few at a time may wait for a busy world. */
static void weigh_reply(af_call *call)
{
    AfRequest__KindCase kind = call->request->kind_case;
    if (kind == AF_REQUEST__KIND_LIST || kind == AF_REQUEST__KIND_EXPORT_WORLD ||
        kind == AF_REQUEST__KIND_RECORD) {
        call->weight += LONG_REPLY_BYTES;
        call->connection->call_bytes += LONG_REPLY_BYTES;
    }
}

static void dispatch(af_call *call)
{
    if (call->server->cluster && af_cluster_dispatch(call))
        return;
    switch (call->request->kind_case) {
    case AF_REQUEST__KIND_CANCEL:
        af_feed_cancel(call->connection, call->request->cancel->id);
        af_call_frame_done(call);
        af_call_finish(call);
        break;
    case AF_REQUEST__KIND_LIST_WORLDS:
        af_hosts_list(call);
        break;
    case AF_REQUEST__KIND_STATUS:
        af_health_report(call);
        break;
    case AF_REQUEST__KIND_SYNC:
        af_sync(call);
        break;
    case AF_REQUEST__KIND_ERASE_EVERYWHERE:
        af_sweep_everywhere(call);
        break;
    case AF_REQUEST__KIND_BACKUP:
        af_backups_route(call);
        break;
    case AF_REQUEST__KIND_CREATE_TOKEN:
    case AF_REQUEST__KIND_REVOKE_TOKEN:
    case AF_REQUEST__KIND_LIST_TOKENS:
        af_access_manage(call);
        break;
    default:
        weigh_reply(call);
        af_hosts_route(call);
    }
}

static void route(af_call *call)
{
    af_connection *connection = call->connection;
    const AfRequest *request = call->request;
    if (!request || !connection->greeted || request->kind_case == AF_REQUEST__KIND_HELLO) {
        if (!request || !call->valid || !greet(call))
            af_connection_fail(connection, request ? request->id : 0, &call->error);
        af_call_finish(call);
    } else if (!call->valid || !check_envelope(call)) {
        af_call_refuse(call);
    } else {
        dispatch(call);
    }
}

/* Requests about the whole daemon wait for the connection's earlier ones, so that they see them. */
static bool must_wait(const af_call *call)
{
    AfRequest__KindCase kind = call->request ? call->request->kind_case : 0;
    if (kind == AF_REQUEST__KIND_SYNC || kind == AF_REQUEST__KIND_LIST_WORLDS ||
        kind == AF_REQUEST__KIND_BACKUP || kind == AF_REQUEST__KIND_ERASE_EVERYWHERE)
        return call->connection->calls > 1;
    /* In a cluster these could overtake a move, or each other. */
    if (call->server->cluster && call->connection->calls > 1 &&
        (kind == AF_REQUEST__KIND_DROP_WORLD || kind == AF_REQUEST__KIND_CREATE_TOKEN ||
         kind == AF_REQUEST__KIND_REVOKE_TOKEN || kind == AF_REQUEST__KIND_LIST_TOKENS))
        return true;
    return kind && call->connection->greeted && (af_room_holds_up(call) || af_peers_are_busy(call));
}

void af_call_unpark(af_connection *connection)
{
    af_call *call = connection->parked;
    if (!call || call->decoding || call->inquiries || (must_wait(call) && !connection->closing))
        return;
    connection->parked = NULL;
    if (must_wait(call))
        af_call_finish(call); /* Nobody is left to wake it, or to answer. */
    else
        (call->resume ? call->resume : route)(call);
}

/* A path starts inside the request's kind and, for an Apply, inside its definition. */
static void shorten_path(const AfRequest *request, af_error *error)
{
    const ProtobufCFieldDescriptor *kind =
        protobuf_c_message_descriptor_get_field(&af_request__descriptor, request->kind_case);
    if (!kind || !error->path_size || strcmp(error->path, kind->name) != 0)
        return;
    af_error_descend(error);
    if (request->kind_case == AF_REQUEST__KIND_APPLY)
        af_error_descend(error);
}

/* The journal keeps the composed text too, so that a replay need not compose it again. */
static void compose(af_call *call)
{
    if (!af_may_need_composing(call->bytes.bytes, call->bytes.size) ||
        !af_compose_message(&call->arena, &call->request->base))
        return;
    uint8_t *bytes = af_arena_take(&call->arena, af_request__get_packed_size(call->request));
    call->bytes = (af_reader){bytes, af_request__pack(call->request, bytes)};
}

static void decode(uv_work_t *work)
{
    af_call *call = AF_OWNER(work, af_call, work);
    call->request =
        af_arena_unpack(&call->arena, &af_request__descriptor, call->bytes.bytes, call->bytes.size);
    call->valid =
        call->request
            ? af_check_message(&call->request->base, &call->error)
            : af_fail(
                  &call->error, AF_CODE_PROTOCOL,
                  "a frame does not decode as a Request; encode it with affect/v1/protocol.proto");
    if (call->valid)
        compose(call);
    call->moves = call->request && af_request_has_event(call->request, AF_EVENT__KIND_MOVE);
    call->erases = call->request && af_request_has_event(call->request, AF_EVENT__KIND_ERASE);
    if (call->request && !call->valid)
        shorten_path(call->request, &call->error);
}

static void on_decoded(uv_work_t *work, int status)
{
    (void)status;
    af_call *call = AF_OWNER(work, af_call, work);
    call->decoding = false;
    af_connection *connection = call->connection;
    connection->calls++; /* Keeps it until it has been woken. */
    af_call_unpark(connection);
    connection->calls--;
    af_connection_wake(connection);
}

af_call *af_call_unpack(af_server *server, af_reader bytes, void (*done)(af_call *))
{
    af_call *call = af_call_new(server);
    call->bytes = (af_reader){af_arena_copy(&call->arena, bytes.bytes, bytes.size), bytes.size};
    call->done = done;
    decode(&call->work);
    call->request = call->request ? call->request : AF_NEW(&call->arena, request);
    return call;
}

void af_call_start(af_connection *connection, ProtobufCBinaryData message)
{
    af_server *server = connection->server;
    af_call *call = af_call_new(server);
    server->metrics.requests++;
    call->connection = connection;
    call->client = connection->client;
    call->bytes = (af_reader){af_arena_copy(&call->arena, message.data, message.len), message.len};
    call->decoding = message.len > DECODE_ON_LOOP_BYTES;
    connection->calls++;
    connection->call_bytes += call->weight = message.len;
    connection->parked = call;
    if (call->decoding) {
        uv_queue_work(&server->loop, &call->work, decode, on_decoded);
        return;
    }
    decode(&call->work);
    af_call_unpark(connection);
}
