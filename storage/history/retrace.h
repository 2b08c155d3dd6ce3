/* Rebuilds a world as it was. Any thread may do it: these functions take the history's mutex for
 * each part that they fetch, and hold it for no longer. */
#pragma once

#include <stdatomic.h>

#include "core/engine.h"
#include "storage/history/timeline.h"

/* One world's history, while somebody reads it. Set the first four fields. */
typedef struct {
    af_history *history;
    uint64_t world;
    const char *name;
    const atomic_bool *is_cancelled;

    uint64_t revision;
    af_bases bases; /* None if it has no history. */
} af_retrace;

void af_retrace_open(af_retrace *retrace);
/* False if a name has been erased since it was opened, or was being erased then. What has been read
 * is then of no use. */
bool af_retrace_is_current(af_retrace *retrace);
void af_retrace_close(af_retrace *retrace);

/* NULL on failure. */
af_world *af_retrace_load(af_retrace *retrace, const af_base *base, af_error *error);

/* Told of each command that has been replayed. If it returns false, the replay ends there. */
typedef struct {
    bool (*on_command)(void *context, uint64_t position);
    void *context;
} af_follower;

/* Takes a world from its base to `end`, and sets that to the point that it has reached. A time of
 * AF_NEVER stands for that of the next command. `follower` may be NULL. */
bool af_retrace_run(af_retrace *retrace, af_world *world, af_point *end,
                    const af_follower *follower, af_error *error);
/* The aliases and names that were erased at or after that position. Returns how many. */
size_t af_retrace_erased(af_retrace *retrace, uint64_t position, af_arena *arena, char ***names);
