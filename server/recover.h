/* Start-up: loads the last checkpoint and replays the journal after it. */
#pragma once

#include "server/server.h"

/* All zeroes to begin with. Free its arena afterwards. */
typedef struct {
    af_arena arena;
    uint64_t count;
    bool has_erased;
} af_replay;

/* Runs a journalled command again, unless the world has it already. */
bool af_replay_command(af_replay *replay, af_world *world, const char *name,
                       const af_command *command, af_error *error);

bool af_recover(af_server *server, af_error *error);
