/* Sends pulses to the clients that ask for them. A pulse shows that the node is alive, and lists
 * the nodes whenever they have changed. Several go out in each lease, so silence means that a node
 * is gone. */
#pragma once

#include "server/cluster/node.h"
#include "server/net/connection.h"

typedef struct {
    const af_cluster_node *node;
    af_connections *connections;
    int64_t sent_wall_ms;
} af_pulses;

/* For the Welcome. */
AfPulse *af_pulse_begin(const af_pulses *pulses, af_connection *connection, bool wants_more,
                        af_arena *arena);
/* If it is time. */
void af_pulses_send(af_pulses *pulses);
