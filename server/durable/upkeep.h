/* Keeps the data folder's files no larger than they need be. It empties a log that has grown long,
 * notices when an outside reader prevents that, and gives free pages back to the disk. While a long
 * job keeps the journal from being trimmed, it takes out what other worlds no longer need. Each
 * file's part is done on that file's thread, and the state's only between checkpoints. */
#pragma once

#include "server/durable/commit.h"

typedef struct {
    af_task task;
    int64_t next_wall_ms; /* AF_NEVER while it runs, or has nothing to do. */
    af_tidiness result;
} af_chore;

typedef struct {
    af_commits *commits;
    af_chore state, journal;
    uint64_t thinned, thinning; /* The last batch that is thinned, now and after this chore. */
    af_stored_positions stored; /* What the thinning may remove. */
} af_upkeep;

/* While the state's thread is free. True if it has taken that. */
bool af_upkeep_serve_state(af_upkeep *upkeep, af_writer *writer, int64_t wall_ms);
void af_upkeep_serve_journal(af_upkeep *upkeep, const af_hosts *hosts, int64_t wall_ms);

/* Something has been written to the state. */
static inline void af_upkeep_note(af_upkeep *upkeep)
{
    if (upkeep->state.next_wall_ms == AF_NEVER)
        upkeep->state.next_wall_ms = 0;
}
