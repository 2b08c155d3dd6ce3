/* Readies the node that is to take a large world, while the world still runs here. That heir loads
 * it and replays its journal, again and again until little is left. Meanwhile the world gets no
 * snapshot and is slowed if need be, so that the heir gains on it. One world goes at a time. */
#pragma once

#include "server/cluster/messages.h"
#include "server/durable/pacing.h"

typedef struct {
    const af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    af_hosts *hosts;
    af_pacing *pacing;
    /* For a move that cannot go this way, as between two releases. Its context is `context`. */
    af_then *otherwise;
    void *context;

    af_call *moves; /* The fields below are for the first of these. */
    uint64_t heir;
    char *address;
    unsigned tries;
    uint64_t spent_ns;      /* The world's replay time when the heir was last asked. */
    const af_call *attempt; /* A MoveWorld to the heir, which waits for its turn in the world. */
} af_heirs;

/* Takes a MoveWorld that has its `origin`. */
void af_heirs_ready(af_heirs *heirs, af_call *call);
/* If the first world is in a long job, its move goes the other way, so that the rest need not wait.
 */
void af_heirs_serve(af_heirs *heirs, int64_t wall_ms);
/* At the turn of the `attempt`: true if the world may go at once. If not, that is finished. */
bool af_heir_has_caught_up(af_heirs *heirs, const af_host *host, af_call *attempt);
