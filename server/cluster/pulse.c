#include "server/cluster/pulse.h"

#include <utlist.h>

enum { PULSE_MS_MAX = 1000, PULSES_PER_LEASE = 3 };

static AfPulse *next_pulse(const af_cluster_node *node, af_connection *connection, af_arena *arena)
{
    AfPulse *pulse = AF_NEW(arena, pulse);
    pulse->silence_ms = node->settings->lease_ms;
    if (connection->members_version != node->members_version)
        AF_EACH (member, &node->members)
            AF_APPEND(arena, pulse, nodes) = member->address;
    connection->members_version = node->members_version;
    return pulse;
}

AfPulse *af_pulse_begin(const af_pulses *pulses, af_connection *connection, bool wants_more,
                        af_arena *arena)
{
    connection->wants_pulses = wants_more;
    return next_pulse(pulses->node, connection, arena);
}

void af_pulses_send(af_pulses *pulses)
{
    int64_t wall_ms = af_wall_ms(pulses->node->loop);
    if ((uint64_t)(wall_ms - pulses->sent_wall_ms) <
        AF_LESSER(pulses->node->settings->lease_ms / PULSES_PER_LEASE, PULSE_MS_MAX))
        return;
    pulses->sent_wall_ms = wall_ms;
    af_arena arena = {0};
    af_buffer frame = {0};
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_PULSE;
    af_connection *connection;
    DL_FOREACH (pulses->connections->all, connection) {
        if (!connection->wants_pulses || connection->ending || af_connection_unsent(connection))
            continue;
        reply.pulse = next_pulse(pulses->node, connection, &arena);
        af_frame_append(&frame, &reply.base);
        af_connection_send(connection, &frame);
        af_arena_reset(&arena);
    }
    af_buffer_free(&frame);
    af_arena_free(&arena);
}
