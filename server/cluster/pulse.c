#include "server/cluster/pulse.h"

#include <utlist.h>

#include "server/cluster/cluster.h"

enum { PULSE_MS_MAX = 1000, PULSES_PER_LEASE = 3 };

static AfPulse *next_pulse(af_connection *connection, af_arena *arena)
{
    const af_cluster *cluster = connection->server->cluster;
    AfPulse *pulse = AF_NEW(arena, pulse);
    pulse->silence_ms = connection->server->settings->lease_ms;
    if (connection->roll_version != cluster->roll_version)
        AF_EACH (member, &cluster->members)
            AF_APPEND(arena, pulse, nodes) = member->address;
    connection->roll_version = cluster->roll_version;
    return pulse;
}

AfPulse *af_pulse_begin(af_connection *connection, bool wants_more, af_arena *arena)
{
    connection->wants_pulses = wants_more;
    return next_pulse(connection, arena);
}

void af_pulses_send(af_server *server)
{
    int64_t wall_ms = af_wall_ms(server);
    if ((uint64_t)(wall_ms - server->cluster->pulsed_wall_ms) <
        AF_LESSER(server->settings->lease_ms / PULSES_PER_LEASE, PULSE_MS_MAX))
        return;
    server->cluster->pulsed_wall_ms = wall_ms;
    af_arena arena = {0};
    af_buffer frame = {0};
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_PULSE;
    af_connection *connection;
    DL_FOREACH (server->connections.all, connection) {
        if (!connection->wants_pulses || connection->ending || af_connection_unsent(connection))
            continue;
        reply.pulse = next_pulse(connection, &arena);
        af_frame_append(&frame, &reply.base);
        af_connection_send(connection, &frame);
        af_arena_reset(&arena);
    }
    af_buffer_free(&frame);
    af_arena_free(&arena);
}

void af_turn_away(af_connection *connection, uint64_t id, const AfPlace *place, const char *why)
{
    if (connection->turned_away || connection->closing)
        return;
    connection->turned_away = true;
    if (connection->relay && !id && connection->calls) { /* HTTP then says that it is unknown. */
        af_connection_close(connection);
        return;
    }
    AfError error = AF_ERROR__INIT;
    error.code = AF_CODE_MOVED;
    error.message = (char *)why;
    error.place = (AfPlace *)place;
    AfReply reply = AF_REPLY__INIT;
    reply.id = id;
    reply.kind_case = AF_REPLY__KIND_ERROR;
    reply.error = &error;
    af_frame_append(&connection->output, &reply.base);
    af_connection_end(connection);
}

void af_call_turn_away(af_call *call, const AfPlace *place, const char *why)
{
    af_turn_away(call->connection, call->request->id, place, why);
    call->connection->turned_away = true; /* Even a closed one: its later calls must not run. */
    af_call_finish(call);
}
