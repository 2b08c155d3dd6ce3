/* Checkpoints: each changed world is cut in turn and written in one transaction, after which the
 * journal can be trimmed. Between them, the same thread brings the SQL views up to date. */
#pragma once

#include "server/host.h"
#include "server/writer.h"

typedef enum {
    AF_ROUND_NONE,
    AF_ROUND_CUTTING,
    AF_ROUND_AWAITING_JOURNAL,
    AF_ROUND_COMMITTING
} af_round_stage;

/* How far the journal had got. */
typedef struct {
    uint64_t batch, bytes, spent_ns;
} af_journal_mark;

typedef struct {
    af_writer writer;
    af_task task;
    af_journal_mark covered;

    af_round_stage stage;
    af_journal_mark mark;    /* At the round's start. */
    int64_t started_wall_ms; /* Rises with each round. */
    int64_t next_wall_ms;
    uint64_t awaited_batch;
    af_host *uncut;
    AF_ARRAY(uint64_t) dropped;
    bool for_sync, for_purge, is_last;

    int64_t views_behind_wall_ms; /* The start of the oldest round that they lack, or AF_NEVER. */
    int64_t views_next_wall_ms, views_until_wall_ms;
    int64_t views_result_wall_ms; /* The thread's. */

    af_call *sync_requested, *sync_waiting;
    bool finished; /* A stop may go ahead. */
} af_checkpoints;

/* True if there is more to do at once. */
bool af_checkpoints_serve(af_server *server);
/* Lets a cut go on that was waiting for this host's world to come back. */
void af_checkpoints_visit(af_host *host);
/* Its world is being dropped. */
void af_checkpoints_forget(af_host *host);
void af_checkpoints_sync(af_call *call);

/* The disk is so far behind that clients must wait. */
bool af_store_is_congested(const af_server *server);
