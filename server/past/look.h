/* A look back rebuilds a world from its history on another thread, a few looks at a time. It never
 * touches the live world. If a name is erased meanwhile, it starts again, a few times. */
#pragma once

#include "server/durable/archive.h"
#include "server/durable/commit.h"
#include "storage/history/retrace.h"

typedef struct af_look af_look;

typedef struct {
    af_archive *archive;
    af_commits *commits;
    af_look *queue;
    unsigned running;
    atomic_bool is_cancelled;
} af_looks;

struct af_look {
    af_call *call;
    /* On a thread of the pool. It fails with call->error, and may be run again. */
    bool (*work)(af_look *look);
    void (*done)(af_look *look); /* Then on the loop. */

    af_looks *all;
    af_retrace retrace;
    af_point present; /* When it was asked for. */
    int64_t wall_ms;
    size_t memory_left;
    af_timeline timeline; /* To the present. It is not empty while `work` runs. */
    bool ok, is_stale;
    unsigned tries;
    af_world *world; /* If `work` has left one and is `ok`, `done` must take it. */
    af_point point;  /* Where that world is. */
    uv_work_t request;
    af_look *next, *prev;
};

/* The look has its first three fields, and lasts until `done`. That is never called at once. */
void af_look_back(af_looks *all, af_look *look, const af_host *source);

/* The rest are for `work`. */

/* The base to start from, and the point to go to. */
bool af_look_locate(af_look *look, const AfMoment *moment, af_segment *found);
/* For the ends of a span, which are moved to within the history. NULL gives `otherwise_ms`. */
bool af_look_clamp(af_look *look, const char *field, const AfMoment *moment, int64_t otherwise_ms,
                   int64_t *time_ms);
/* Makes `world` that segment's base, in place of any other. */
bool af_look_load(af_look *look, const af_segment *segment);
/* Makes `world` as it was at the segment's end, without the names that have been erased since. */
bool af_look_rebuild(af_look *look, const af_segment *segment);
void af_look_discard_world(af_look *look);
