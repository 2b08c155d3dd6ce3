/* Brings the SQL views up to date. That is done on the state's thread, a slice at a time and only
 * between checkpoints. A sync is answered once the views show a checkpoint that began after it.
 * While commands keep coming and no sync waits, the slices keep within a budget of bytes. */
#pragma once

#include <stdatomic.h>

#include "server/durable/checkpoint.h"
#include "storage/views/views.h"

/* The oldest change that the views lack: of one world, or with 0 of any. */
typedef struct {
    uint64_t world;
    int64_t oldest_wall_ms;
} af_world_mark;

typedef struct af_projection {
    af_checkpoints *checkpoints;
    af_task task;
    int64_t behind_wall_ms; /* No later than the oldest checkpoint that they lack, or AF_NEVER. */
    int64_t next_wall_ms;
    int64_t repaid_wall_ms; /* When the budget will have paid for the slices so far. */
    bool has_news;          /* It has not been served since the last checkpoint. */

    af_views_slice slice;
    int64_t until_wall_ms;   /* When the slice ends if it must yield. */
    int64_t longest_wall_ms; /* When it ends otherwise. */
    atomic_bool must_yield;  /* Someone waits for the thread. */
    bool borrows_memory;
    bool is_charged;  /* To the budget. */
    int64_t rows_max; /* For a slice that is charged. */
    int64_t rows_before;
    bool was_full;
    af_call *syncs;
    AF_ARRAY(af_world_mark) marks; /* One for each sync, in order, as the slice began. */
} af_projection;

/* A checkpoint that began then is committed. */
void af_projection_note(af_projection *projection, int64_t started_wall_ms);
/* Finishes the call once the views show a checkpoint that starts after now: of every world, or of
 * the one that it names. */
void af_sync(af_projection *projection, af_call *call);
/* While the thread is free. The last slice is longer. */
void af_projection_serve(af_projection *projection, bool is_last);
