/* A backup, or a stopped daemon's folder, whose worlds are in memory with their clocks halted. */
#pragma once

#include "server/os/tokens.h"
#include "server/worlds/host.h"

typedef struct {
    af_hosts *hosts;
    af_tokens *tokens;
    const af_erasures *erasures; /* Its own ledger. */
    int64_t taken_wall_ms;
    af_buffer halts; /* The commands that have halted the clocks. */
} af_loaded_backup;

/* Erases what that other ledger has recorded since the backup was taken, and appends a line for the
 * log about each world that had any of it. */
void af_loaded_backup_erase(af_loaded_backup *backup, const af_erasures *ledger, af_buffer *lines);
