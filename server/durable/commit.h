/* Writes commands to the journal by group commit: they gather in one batch while the last is being
 * written. Batches reach the disk in order, one at a time, and no command is answered before its
 * batch is there. Only batches that a checkpoint covers are trimmed. */
#pragma once

#include "server/durable/capacity.h"
#include "server/worlds/host.h"

/* A large request's place in a batch, which the journal's thread fills. */
typedef struct {
    size_t at;
    af_reader request;
} af_gap;

typedef struct {
    af_buffer bytes;
    AF_ARRAY(af_gap) gaps;
} af_batch;

/* How far the journal had got at some time. */
typedef struct {
    uint64_t batch, bytes, spent_ns;
    int64_t wall_ms;
} af_journal_mark;

typedef struct {
    const af_loop *loop;
    const af_folder *folder;
    af_capacity *capacity;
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

    /* Running totals, from which the checkpoints tell what a replay would cost. */
    uint64_t bytes, spent_ns;
    af_journal_mark covered; /* By the last checkpoint. */
} af_commits;

/* Adds the call to the open batch, if its job has made it the world's next command. */
void af_commit_command(af_commits *commits, af_host *host, af_call *call);
void af_commit_drop(af_commits *commits, af_host *host);
/* Goes on once all that has been journalled so far is durable. */
void af_commit_await(af_commits *commits, af_call *call, af_then *then, void *context);

/* The batch that holds the latest command. */
uint64_t af_commits_head(const af_commits *commits);
void af_commits_free(af_commits *commits);
/* Closes the open batch and starts to write it, unless the last is still being written. */
void af_commits_flush(af_commits *commits);
/* A checkpoint now holds all that was journalled before the mark. */
void af_commits_cover(af_commits *commits, af_journal_mark mark);
/* Starts to remove the batches that are covered. */
void af_commits_trim(af_commits *commits);
