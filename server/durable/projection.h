/* Between checkpoints, the state's thread brings the SQL views up to date, a slice at a time. */
#pragma once

#include "server/os/writer.h"

typedef struct af_server af_server;
typedef struct af_call af_call;

typedef struct {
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
void af_sync(af_call *call);
/* While the thread is free. The last slice is longer. */
void af_projection_serve(af_server *server, bool is_last);
