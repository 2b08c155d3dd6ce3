/* Rebuilds a data folder's worlds: it loads the last checkpoint, and replays the journal after
 * it. It writes nothing. Either every acknowledged command is in the result, or it fails and
 * says what is missing. One thread reads the files, and the worlds are rebuilt side by side. */
#pragma once

#include "storage/base/replay.h"
#include "storage/base/strands.h"
#include "storage/folder/state.h"

typedef struct {
    uint64_t id;
    char *name;
    af_world *world;          /* NULL if the journal drops it, or once the caller has taken it. */
    uint64_t stored_position; /* Its last command that the checkpoint holds. */
} af_recovered;

/* All zeroes to begin with, but for `threads` and the replay's format. */
typedef struct {
    unsigned threads;
    AF_ARRAY(af_recovered) worlds;
    uint64_t covered, last_batch; /* Batches: the last in the checkpoint, and the last of all. */
    uint64_t last_id;             /* The highest that a world has had. */
    af_replay replay;             /* The sum of the worlds' own. */

    af_strands strands;
    AF_ARRAY(struct af_rebuilding *) jobs;
    af_map places;  /* In `jobs`, from 1, by id. */
    af_map dropped; /* Ids that the journal drops. Their commands are not worth a replay. */
    bool only_lists, lacks_world;
} af_recovery;

bool af_recovery_run(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error);
/* Finds the same worlds, and the same erases, but leaves the worlds empty. In a damaged folder, it
 * finds those that it can. */
bool af_recovery_list(af_recovery *recovery, af_state *state, af_journal *journal, af_error *error);
void af_recovery_free(af_recovery *recovery);
