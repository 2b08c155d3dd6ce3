/* Takes a world's erase, retract, pardon and rename to the other worlds that they concern, once the
 * command is durable and before it is answered. Each of those worlds gets a command of its own, and
 * judges by its own records what that is to reach. */
#pragma once

#include "server/durable/purge.h"

/* The call's job is done. Sets call->sweep if there is anything to take. */
void af_sweep_prepare(af_purges *purges, af_host *host, af_call *call);
/* Finishes the call once the sweep is complete, and any erased name is purged. */
void af_sweep_begin(af_call *call);
/* Serves an EraseEverywhere. */
void af_sweep_everywhere(af_hosts *hosts, af_purges *purges, af_call *call);
/* True if the first call was another world's sweep, and has been answered without a command. */
bool af_sweep_passes_by(af_host *host, bool read_only);
/* Answers for a world that is in a long job or waits for a snapshot, where its summary shows that a
 * sweep cannot concern it. */
void af_sweeps_pass_by_busy(af_host *host);
