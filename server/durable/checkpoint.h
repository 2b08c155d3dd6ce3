/* Checkpoints run in rounds, one at a time. A round writes the snapshots of those worlds that are
 * due one, a piece at a time and in one transaction. The journal is then trimmed up to the first
 * command that no snapshot holds. The stored state is never ahead of the journal.
 *
 * A round takes only small snapshots that have begun, and large ones that are written. A long job
 * pauses while its world's snapshot is being taken. So no round waits for a long job or a large
 * world. */
#pragma once

#include "server/durable/ledger.h"
#include "server/durable/pacing.h"
#include "server/durable/upkeep.h"
#include "server/durable/waiters.h"
#include "server/os/tokens.h"

typedef enum {
    AF_ROUND_NONE,
    AF_ROUND_SNAPSHOTTING,
    AF_ROUND_AWAITING_JOURNAL,
    AF_ROUND_AWAITING_HISTORY,
    AF_ROUND_COMMITTING
} af_round_stage;

/* What a round tells state.db of a world, and learns from it. */
typedef struct {
    uint64_t world;
    int64_t since_wall_ms; /* Since when it has had commands that state.db lacks, or 0. */
    af_database_use files;
} af_standing;

typedef struct {
    af_loop *loop;
    const af_folder *folder;
    af_tokens *tokens;
    af_hosts *hosts;
    af_placement *placement;
    af_capacity *capacity;
    af_commits *commits;
    af_archive *archive;
    /* These three share the state's thread, and get it between rounds. */
    struct af_purges *purges;
    struct af_projection *projection;
    af_upkeep upkeep;
    af_pacing pacing;
    af_large_snapshots large;
    af_waiters waiters;
    af_ledger ledger; /* Empty in a cluster. */

    af_writer writer;
    af_task task;

    af_round_stage stage;
    uint64_t last_batch;     /* At the round's start. */
    uint64_t covered_batch;  /* Once it is committed. */
    int64_t started_wall_ms; /* Rises with each round. */
    int64_t next_wall_ms;    /* For a round that nothing presses for. */
    int64_t look_wall_ms;    /* When it next looks whether one is needed. */
    uint64_t awaited_batch, awaited_flush;
    af_host *remaining; /* Their snapshots are not yet taken in full. */
    AF_ARRAY(uint64_t) dropped;
    size_t dropped_written;
    uint64_t begun_bytes; /* Of the small snapshots that have begun for the next round. */
    AF_ARRAY(af_standing) standings;
    af_buffer encoded_tokens;
    bool for_sync, for_purge, owes_purge, with_tokens, was_full;

    int64_t stopping_wall_ms; /* When a stop began to wait for the calls that it had taken. */
    bool abandons_jobs;       /* The stop does not wait for the long ones. */
    bool is_last;
    bool finished; /* A stop may go ahead, once the threads are idle. */
} af_checkpoints;

/* True if there is more to do at once. */
bool af_checkpoints_serve(af_checkpoints *round);
/* Lets a snapshot begin or go on that was waiting for this host's world to come back. */
void af_checkpoints_visit(af_checkpoints *round, af_host *host);
/* Whether its open snapshot has enough to do while its world is away for a whole shift. */
bool af_checkpoints_keep_up(const af_checkpoints *round, const af_host *host);
/* The host's world leaves this daemon: the next round removes it from the folder. */
void af_checkpoints_forget(af_checkpoints *round, af_host *host);
/* The same for a world that ends, which is journalled too. */
void af_checkpoints_drop(af_checkpoints *round, af_host *host);
/* Asks for a round, and goes on after it, even if it `was_full`. By then the worlds that the call
 * concerns have a snapshot: its origin, those that an erase there may reach, all for a sync without
 * an origin, and those not in a long job for a backup. */
void af_checkpoints_await(af_checkpoints *round, af_call *call, af_then *then, void *context);
void af_checkpoints_free(af_checkpoints *round);

/* The disk is so far behind that all clients must wait. */
bool af_checkpoints_are_congested(const af_checkpoints *round);
