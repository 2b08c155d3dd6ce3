/* A stream as its owner sees it: an outbox of replies to take. This is part of engine.h. */
#pragma once

#include "core/world/types/handle.h"
#include "proto/wire/buffer.h"

/* A subscription or a watch. Its owner may use these fields whenever no job has the world. */
typedef struct af_stream {
    af_buffer outbox; /* Framed replies, for the owner to take. */
    bool ended;       /* By an error, which is the last reply. Close it. */
    bool starts_over; /* It takes the place of an earlier world's, and is yet to say so. */
    void *owner;
} af_stream;

/* Between jobs: opens a recording that has no definition at its start. */
af_stream *af_record_from_now(af_world *world);
/* Frees it, in time. */
void af_stream_close(af_world *world, af_stream *stream);
/* A stream gets no more in its outbox until this is called, and meanwhile only notes what changed.
 */
void af_stream_resume(af_world *world, af_stream *stream);
/* The next stream with something in its outbox, or NULL. */
af_stream *af_stream_next_ready(af_world *world);
