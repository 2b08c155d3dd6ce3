/* Writes commands to the journal by group commit: they gather in one batch while the last is being
 * written. Batches reach the disk in order, one at a time, and no command is answered before its
 * batch is there. Only batches that a checkpoint covers are trimmed. */
#pragma once

#include "server/durable/archive.h"

/* A large request's place in a batch, which the journal's thread fills. */
typedef struct {
    size_t at;
    af_reader request;
} af_gap;

typedef struct {
    af_buffer bytes;
    AF_ARRAY(af_gap) gaps;
} af_batch;

typedef struct {
    const af_loop *loop;
    const af_folder *folder;
    af_capacity *capacity;
    af_archive *archive;
    af_connections *connections;
    af_placement *placement;
    af_metrics *metrics;
    bool read_only;

    af_writer writer;
    af_task task, trim_task;
    af_batch open, writing;
    uint64_t last; /* The last batch that has been closed. */
    uint64_t durable, trimming, trimmed;
    uint64_t written_ns; /* What the last batch took. */
    bool was_full, trim_was_full;
    int64_t retry_wall_ms; /* When `writing` is tried again; 0 while there is no need. */
    af_call *waiting;      /* In the order of their batches. */

    int64_t closed_wall_ms;  /* When the last batch was closed. */
    int64_t command_wall_ms; /* When the latest command came. */
    bool is_gathering;       /* The open batch has been kept open for more. */
    unsigned idle_waits;     /* Waits in a row in whose second half no command came. */
    int64_t eager_wall_ms;   /* Until then, no batch is kept open. */

    uint64_t bytes;   /* Of all commands so far. */
    uint64_t covered; /* The last batch that the snapshots hold in full. */
} af_commits;

/* Adds the call to the open batch, if its job has made it the world's next command. */
void af_commit_command(af_commits *commits, af_host *host, af_call *call);
void af_commit_drop(af_commits *commits, af_host *host);
/* Goes on once all that has been journalled so far is durable. */
void af_commit_await(af_commits *commits, af_call *call, af_then *then, void *context);

/* The batch that holds the latest command. */
uint64_t af_commits_head(const af_commits *commits);
void af_commits_free(af_commits *commits);
/* Closes the open batch and starts to write it, unless the last is still being written or was
 * closed only just now. Returns the milliseconds after which to call it again, or AF_NEVER. */
int64_t af_commits_flush(af_commits *commits);
/* Starts to remove the batches that are covered. */
void af_commits_trim(af_commits *commits);
