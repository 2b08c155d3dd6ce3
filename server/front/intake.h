/* Takes requests from the connections and gets each to whoever answers it. It decodes them, answers
 * the hello, and makes the checks that need no world. A connection's next request is not taken
 * until the last has been routed, so its requests reach each world in the order in which they were
 * sent. */
#pragma once

#include "server/front/health.h"
#include "server/front/token_requests.h"
#include "server/turns/turn.h"

typedef struct {
    af_connections *connections;
    af_calls *calls;
    af_placement *placement;
    const af_capacity *capacity;

    /* Those that answer. */
    af_turns *turns;
    af_checkpoints *checkpoints;
    af_token_requests *token_requests;
    const af_monitor *monitor;
} af_intake;

/* Takes requests from each ready connection in turn, for a few milliseconds. */
void af_intake_serve(af_intake *intake);
/* A call of the daemon's own, from another node's bytes. It may be invalid. */
af_call *af_call_unpack(af_calls *calls, af_reader bytes, af_then *done, void *maker);
