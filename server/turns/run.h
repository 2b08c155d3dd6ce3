/* Runs a job or a pump, on whichever thread has the world, and times it. */
#pragma once

#include "server/worlds/host.h"

/* Budgets of work, each worth a few milliseconds: see AF_UNLIMITED. */
enum { AF_JOB_UNITS = 20000, AF_PUMP_UNITS = 8000 };

/* Gives the call a job in the host's world, with that stamp. */
void af_run_begin(af_host *host, af_call *call, int64_t wall_ms);
/* True when it is done. Its reply is then framed, unless it opens a stream or erases. */
bool af_run_job(af_call *call, int64_t budget);
/* Adds the time that it takes to `spent_ns`. */
af_pump_status af_run_pump(af_world *world, int64_t wall_ms, int64_t budget, uint64_t *spent_ns);
