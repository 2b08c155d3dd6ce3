/* Makes up for the time in which a saved world was not served: such time must delete no world
 * and must not take long to catch up with, and a backup must not age. Each remedy is a command of
 * the daemon's own, so a replay comes to the same. */
#pragma once

#include "server/worlds/host.h"
#include "storage/folder/folder.h"

/* For a world that is served again: restarts a halted clock, limits the gossip that is made up for,
 * and puts off an expiry that the downtime has brought about or near. That goes ahead of the host's
 * calls. */
void af_downtime_end(af_host *host);
/* For a world that has expired while nobody could reach it. */
void af_downtime_reprieve(af_host *host);
/* Whether the host's first call is one of those commands. */
bool af_downtime_is_ending(const af_host *host);

/* Halts the running clocks of a loaded backup, at the moment that it was taken, which it returns.
 * Appends the commands for that to `batch`. */
int64_t af_downtime_halt(af_hosts *hosts, const af_folder *folder, af_buffer *batch);
