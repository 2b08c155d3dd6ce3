/* A capture takes a whole snapshot of a world, a piece at a time, while that goes on serving.
 * Forks, saves and the history's bases are made so. A world has one snapshot open at a time, so
 * captures and checkpoints take turns. Those that keep their pieces also take turns with each
 * other, which bounds the memory that they borrow. */
#pragma once

#include "server/durable/archive.h"

typedef struct af_capture af_capture;

typedef struct {
    af_hosts *hosts;
    const af_capacity *capacity;
    const af_archive *archive;
    af_capture *queue;
    af_capture *keeper; /* It has kept pieces, and has not been freed. */
} af_captures;

/* A loaded world takes about so many times the size of its records. */
enum { AF_MEMORY_PER_STORED_BYTE = 3 };

struct af_capture {
    const char *source; /* The world's name. */
    af_host *waiter;    /* A host that is away until the capture ends, or NULL. */
    /* Takes each piece, as fast as the archive has room. With NULL they are kept. */
    void (*on_piece)(af_capture *capture, af_buffer records, bool is_last);
    void (*on_end)(af_capture *capture); /* `error` has a code if it has failed. */

    af_captures *all;
    uint64_t incarnation; /* Of the source, once it has begun. */
    int64_t wall_ms, time_ms;
    AF_ARRAY(af_reader) pieces;
    size_t size, memory_left;
    af_error error;
    af_capture *next, *prev;
};

void af_capture_queue(af_captures *all, af_capture *capture);
static inline bool af_host_may_be_captured(const af_host *host)
{
    return !host->away && !host->is_in_snapshot && !host->is_captured;
}
/* Queues it and begins at once. It must have `on_piece`. */
void af_capture_begin(af_captures *all, af_capture *capture, af_host *source);
/* Frees what it has kept, and lets the next begin. */
void af_capture_release(af_capture *capture);

/* True if there is more to do at once. */
bool af_captures_serve(af_captures *all);
/* Lets one go on that was waiting for this host's world to come back. */
void af_captures_visit(af_captures *all, af_host *source);
