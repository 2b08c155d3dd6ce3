/* Checkpoints: each changed world is cut in turn and written in one transaction, after which the
 * journal can be trimmed. */
#pragma once

#include "server/os/writer.h"
#include "server/worlds/host.h"

typedef enum {
    AF_ROUND_NONE,
    AF_ROUND_CUTTING,
    AF_ROUND_AWAITING_JOURNAL,
    AF_ROUND_COMMITTING
} af_round_stage;

/* How far the journal had got. */
typedef struct {
    uint64_t batch, bytes, spent_ns;
    int64_t wall_ms;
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
    size_t dropped_written;
    af_call *requested, *claimed; /* Waiting for the next round, and for this one. */
    af_buffer tokens;
    /* A node under pressure leaves its own copy for later: that only feeds the SQL views. */
    bool skips_state;
    bool for_sync, for_purge, with_tokens, was_full;
    int64_t last_took_ms;

    bool is_last;
    bool finished; /* A stop may go ahead, once the threads are idle. */
} af_checkpoints;

/* True if there is more to do at once. */
bool af_checkpoints_serve(af_server *server);
/* Lets a cut go on that was waiting for this host's world to come back. */
void af_checkpoints_visit(af_host *host);
/* Its world is being dropped. */
void af_checkpoints_forget(af_host *host);
/* Asks for a round, and goes on after it, even if it `was_full`. */
void af_checkpoints_await(af_call *call, void (*then)(af_call *));
/* Commands have taken a good part of the loop's time since the last round began. */
bool af_checkpoints_are_pressed(const af_server *server);

/* The disk is so far behind that clients must wait. */
bool af_store_is_congested(const af_server *server);
