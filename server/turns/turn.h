/* Gives worlds their turns. In a turn a world runs its first call, sends off those who have moved,
 * and does what time has brought about. While the loop is busy, a world takes its turns in
 * shifts on the workers instead. A long job gets a thread of its own, so that it holds up its world
 * alone. A saved world's command is answered only once it is durable, and its moves, its sweep and
 * its purge are complete. */
#pragma once

#include "server/durable/purge.h"
#include "server/turns/forks.h"
#include "server/turns/long_job.h"
#include "server/turns/shift.h"

typedef struct {
    af_hosts *hosts;
    af_past *past;
    af_capacity *capacity;
    af_commits *commits;
    af_checkpoints *checkpoints;
    af_purges *purges;
    af_metrics *metrics;

    af_shifts shifts;
    af_long_jobs long_jobs;
    uint64_t spent_ns; /* By worlds on the loop, in this pass. */
} af_turns;

/* Once its pointers are set. Its owner starts and stops the threads. */
void af_turns_init(af_turns *turns);
/* Works for a few milliseconds. Returns how long it is until there will be more to do. */
int64_t af_turns_serve(af_turns *turns);
/* Runs the call in its world, now or in its turn. This may destroy the host. */
void af_turns_submit(af_turns *turns, af_host *host, af_call *call);
/* Logs that the call has dropped the world. */
void af_host_log_drop(const af_host *host, const af_call *call);
