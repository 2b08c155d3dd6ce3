/* Brings the SQL views up to date. That is done on the state's thread, a slice at a time and only
 * between checkpoints. A sync is answered once the views show a checkpoint that began after it. */
#pragma once

#include "server/durable/checkpoint.h"

typedef struct af_projection {
    af_checkpoints *checkpoints;
    af_task task;
    int64_t behind_wall_ms; /* The start of the oldest checkpoint that they lack, or AF_NEVER. */
    int64_t next_wall_ms;   /* 0 until there has been a slice since the last checkpoint. */
    int64_t until_wall_ms, result_wall_ms;
    bool was_full;
    af_call *syncs;
} af_projection;

/* A checkpoint that began then is committed. */
void af_projection_note(af_projection *projection, int64_t started_wall_ms);
/* Finishes the call once the views show a checkpoint that starts after now. */
void af_sync(af_projection *projection, af_call *call);
/* While the thread is free. The last slice is longer. */
void af_projection_serve(af_projection *projection, bool is_last);
