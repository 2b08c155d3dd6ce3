/* Group commit: commands gather in one batch while the last is being written, and each is answered
 * when its batch is on disk. */
#pragma once

#include "server/os/writer.h"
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

typedef struct {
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
} af_commits;

/* Journals what it must, and finishes the call once that is durable. */
void af_commit_command(af_host *host, af_call *call);
void af_commit_drop(af_host *host);
/* Finishes the call once all that has been journalled so far is durable. */
void af_commit_await(af_call *call);

/* The batch that holds the latest command. */
uint64_t af_commits_head(const af_commits *commits);
void af_commits_free(af_commits *commits);
void af_commits_flush(af_server *server);
void af_commits_trim(af_server *server, uint64_t through);
