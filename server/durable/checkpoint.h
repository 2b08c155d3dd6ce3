/* Checkpoints run in rounds, one at a time. A round takes a snapshot of each changed world, a piece
 * at a time, and writes them all in one transaction, after which the journal can be trimmed. The
 * stored state is never ahead of the journal. */
#pragma once

#include "server/durable/capacity.h"
#include "server/durable/commit.h"
#include "server/os/tokens.h"

typedef enum {
    AF_ROUND_NONE,
    AF_ROUND_SNAPSHOTTING,
    AF_ROUND_AWAITING_JOURNAL,
    AF_ROUND_COMMITTING
} af_round_stage;

typedef struct {
    af_loop *loop;
    const af_folder *folder;
    af_tokens *tokens;
    af_hosts *hosts;
    af_placement *placement;
    af_capacity *capacity;
    af_commits *commits;
    /* These two share the state's thread, and get it between rounds. */
    struct af_purges *purges;
    struct af_projection *projection;

    af_writer writer;
    af_task task;

    af_round_stage stage;
    af_journal_mark mark;    /* At the round's start. */
    int64_t started_wall_ms; /* Rises with each round. */
    int64_t next_wall_ms;
    uint64_t awaited_batch;
    af_host *remaining; /* Their snapshots are not yet taken in full. */
    AF_ARRAY(uint64_t) dropped;
    size_t dropped_written;
    af_call *requested, *claimed; /* Waiting for the next round, and for this one. */
    af_buffer encoded_tokens;
    /* A node under pressure leaves its own copy for later: that only feeds the SQL views. */
    bool skips_state;
    bool for_sync, for_purge, with_tokens, was_full;
    int64_t last_took_ms;

    bool is_last;
    bool finished; /* A stop may go ahead, once the threads are idle. */
} af_checkpoints;

/* True if there is more to do at once. */
bool af_checkpoints_serve(af_checkpoints *round);
/* Lets a snapshot go on that was waiting for this host's world to come back. */
void af_checkpoints_visit(af_checkpoints *round, af_host *host);
/* The host's world leaves this daemon: the next round removes it from the folder. */
void af_checkpoints_forget(af_checkpoints *round, af_host *host);
/* The same for a world that ends, which is journalled too. */
void af_checkpoints_drop(af_checkpoints *round, af_host *host);
/* Asks for a round, and goes on after it, even if it `was_full`. */
void af_checkpoints_await(af_checkpoints *round, af_call *call, af_then *then, void *context);
/* Commands have taken a good part of the loop's time since the last round began. */
bool af_checkpoints_are_pressed(const af_checkpoints *round);

/* The disk is so far behind that clients must wait. */
bool af_checkpoints_are_congested(const af_checkpoints *round);
