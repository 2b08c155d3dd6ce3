/* Runs journalled commands again. Each comes with the answer that it was given, and must come to
 * that answer again: what was refused stays refused, and what was acknowledged is never dropped.
 * Only under newer rules may a command come to less; that is reported, and the replay goes on.
 * A world takes its commands in the order of their positions, and a gap is an error. */
#pragma once

#include "core/base/version.h"
#include "core/engine.h"
#include "storage/base/erasures.h"
#include "storage/base/journal.h"

/* How an upgrade reads what an older format stored. Both return false if that is damaged. */
typedef struct {
    af_record_loader *load;
    bool (*revise)(const af_world *world, AfRequest *request, af_arena *arena);
} af_older_format;

/* All zeroes to begin with. */
typedef struct {
    const af_older_format *format; /* NULL for the present one. */
    af_arena arena;
    uint64_t count;
    uint64_t under_older_rules; /* How many of them were first run under those. */
    af_buffer divergences;      /* A line for each of those that could not be repeated whole. */
    bool has_erased;
    af_erasures erasures; /* The ledger may lack them, if the daemon died soon after. */
} af_replay;

static inline af_record_loader *af_replay_loader(const af_replay *replay)
{
    return replay->format ? replay->format->load : af_world_load;
}

/* A world with a random hash key, to be filled by loading, by a replay or by an Apply. */
af_world *af_empty_world(const char *name);

/* Does nothing if the world has the command already. */
bool af_replay_command(af_replay *replay, af_world *world, const char *name,
                       const af_command *command, af_error *error);
/* For a command that is not worth running. It only notes what that has erased. */
void af_replay_pass_over(af_replay *replay, const char *name, const af_command *command);
void af_replay_add(af_replay *sum, const af_replay *part);
/* Appends lines for the log; none if all ran under the rules that they met. */
void af_replay_report(const af_replay *replay, af_buffer *log);
void af_replay_free(af_replay *replay);
