/* A fork is a copy of a world to try things on. It is unsaved, its clock is manual, and it has
 * no dealings with the worlds that the original's characters came from or went to. This is part
 * of engine.h. */
#pragma once

#include "core/commands/job.h"

/* Makes a fork with that name of the job's world, which is a copy and may be replaced. It then runs
 * the request, which merges its definition in. False if that is refused. */
bool af_fork_branch_off(af_job *job, AfRequest *request, const char *name);
/* A fork's `expires` is how long it may go without a request, so this takes that out. */
int64_t af_fork_take_idle_ms(AfApply *request);
