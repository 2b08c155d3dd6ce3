/* Feeds the history, on a thread of its own. Batches come to it from the journal once they are
 * safe, and bases from the loop, through one inbox that keeps their order. A checkpoint commits
 * only when the history has stored all that came before, so after a crash the journal has the rest.
 *
 * The history never stops the daemon. On a low disk, or after a failure, it is deleted. */
#pragma once

#include "server/durable/capacity.h"
#include "server/worlds/host.h"
#include "storage/history/timeline.h"

typedef struct {
    uint64_t world;
    af_extent extent;
} af_world_extent;

/* One task of the thread. */
typedef struct {
    uint64_t number;
    int64_t wall_ms;
    uint64_t bytes_max; /* 0 deletes the file. */
    bool flushes, cleans, expires;

    af_error failure; /* If it has a code. */
    bool is_open, has_more;
    uint64_t file_bytes, written_bytes;
    AF_ARRAY(af_world_extent) news;
    AF_ARRAY(uint64_t) scrubbing; /* Worlds. */
} af_archive_errand;

typedef struct af_archive {
    af_hosts *hosts;
    af_capacity *capacity;
    int64_t keep_ms; /* In real time; 0 if no history is kept. */
    uint64_t bytes_max;

    af_history history;
    af_writer writer;
    af_task task;
    af_archive_errand errand; /* The thread's, while it works. */

    pthread_mutex_t inbox_mutex;
    struct af_delivered *inbox;
    _Atomic size_t inbox_bytes;

    uint64_t asked, done; /* Numbers of errands that flush. */
    af_call *waiting;
    uint64_t bytes_allowed; /* `bytes_max`, or less if the disk is short. */
    uint64_t written_bytes;
    bool is_open, is_wanted;
    int64_t review_wall_ms, expire_wall_ms, reopen_wall_ms;
} af_archive;

/* After recovery: opens the file, and adds what the journal has after `covered`. */
void af_archive_start(af_archive *archive, const af_folder *folder, uint64_t covered);
/* In each pass of the loop. */
void af_archive_serve(af_archive *archive);
void af_archive_free(af_archive *archive);

/* On the journal's thread. */
void af_archive_add_batch(af_archive *archive, af_reader batch);
/* The world has just been made, so its history starts with its first command. */
void af_archive_expect(const af_archive *archive, af_host *host);
void af_archive_begin_base(af_archive *archive, const af_host *host, af_base base);
/* Takes the records. */
void af_archive_add_piece(af_archive *archive, uint64_t world, af_buffer records, bool is_last);
bool af_archive_has_room(const af_archive *archive);
void af_archive_drop(af_archive *archive, af_host *host);

/* Asks the thread to store all that it has been given. It has done so once `done` reaches the
 * number that this returns. */
uint64_t af_archive_flush(af_archive *archive);
/* Flushes, and goes on once all is stored and no erased name is left in the history of the call's
 * origin. If the call `erases`, none is left in the file either. */
void af_archive_await(af_archive *archive, af_call *call, af_then *then, void *context);
