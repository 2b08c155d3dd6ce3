/* Runs journalled commands again. Each comes with the answer that it was given, and must come to
 * that answer again: what was refused stays refused, and what was acknowledged is never dropped.
 * A world takes its commands in the order of their positions, and a gap is an error. */
#pragma once

#include "core/engine.h"
#include "core/version.h"
#include "storage/base/journal.h"

/* All zeroes to begin with. Free its arena afterwards. */
typedef struct {
    af_arena arena;
    uint64_t count;
    uint64_t under_older_rules; /* How many of them were first run under those. */
    bool has_erased;
} af_replay;

/* A world with a random hash key, to be filled by loading, by a replay or by an Apply. */
af_world *af_empty_world(const char *name);

/* Does nothing if the world has the command already. */
bool af_replay_command(af_replay *replay, af_world *world, const char *name,
                       const af_command *command, af_error *error);
/* A line for the log, in the replay's arena; NULL if all ran under the rules that they met. */
const char *af_replay_remark(af_replay *replay);
