/* One world's snapshot, from its beginning until it is stored or undone: what it holds, its pieces,
 * and what the world's `saving` says meanwhile. */
#pragma once

#include "server/worlds/host.h"

typedef struct {
    bool skips_state; /* It goes only to a cluster's database. */
    bool is_whole;
    uint64_t bytes; /* An estimate. */
} af_snapshot_plan;

typedef struct {
    af_buffer records;
    af_piece_label label; /* Its epoch is 0 unless it is for a cluster's database. */
} af_snapshot_piece;

/* After an erase in a cluster. Only a whole snapshot lets the database shed the pieces that have
 * the name. */
void af_saving_shed_pieces(af_host *host);
/* What the world holds now is free of a name that its stored bytes may still have. */
void af_saving_note_erase(af_host *host);

/* Whether its next snapshot is wanted, and could begin now. */
bool af_saving_may_begin(const af_host *host);
/* Changes of over `changes_max` bytes make it whole. */
af_snapshot_plan af_saving_plan(const af_host *host, bool skips_state, uint64_t changes_max);
void af_saving_begin(af_host *host, af_snapshot_plan plan);

/* Whether the loop may read its world. */
static inline bool af_saving_may_take(const af_host *host)
{
    return !host->away || host->is_paused;
}

/* The last piece clears `is_in_snapshot`. */
af_snapshot_piece af_saving_take(af_host *host, size_t bytes);
/* The time of the world's first command that state.db lacks. An open snapshot does not count as
 * stored. */
int64_t af_saving_lag_ms(const af_saving *saving);
/* The batch with the first of those commands, or 0. */
uint64_t af_saving_first_batch(const af_saving *saving);
void af_saving_end(af_host *host, bool is_stored);
