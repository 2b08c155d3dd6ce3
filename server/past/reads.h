/* Serves the requests that read a world's past, and saves. None of them keeps its world's later
 * calls waiting. The world that was last rebuilt is kept for a while, since whoever asks about a
 * moment usually asks again. */
#pragma once

#include "server/past/captures.h"
#include "server/past/look.h"
#include "server/past/shipments.h"

/* What a rebuilt world stands for. */
typedef struct {
    uint64_t revision;
    int64_t base;
    af_point end;
} af_recent_key;

typedef struct {
    af_looks *looks;
    af_captures *captures;
    af_shipments *shipments;

    pthread_mutex_t mutex; /* For the next three. */
    af_world *recent;
    af_recent_key key;
    int64_t used_wall_ms;
} af_past_reads;

bool af_request_reads_past(const AfRequest *request);
/* Takes such a call, which is in no list. */
void af_past_read(af_past_reads *reads, const af_host *host, af_call *call);
/* Takes the kept world away if it has not been used since then. NULL if there is none. */
af_world *af_past_reads_let_go(af_past_reads *reads, int64_t wall_ms);
