/* Finishes a job or a pump that has outrun its budget, so that it holds up its own world alone. Its
 * first stretch runs in libuv's pool. The rest waits until the world's snapshot is taken, and then
 * gets a thread of its own, so that any number of them leave the pool free. */
#pragma once

#include "server/worlds/host.h"

typedef struct af_long_jobs af_long_jobs;

struct af_long_jobs {
    af_writer threads; /* It keeps none between jobs. */
    af_host *working;
    /* On the loop, once the host is back. */
    void (*on_job_done)(af_long_jobs *jobs, af_host *host);
    void (*on_pumped)(af_long_jobs *jobs, af_host *host);
};

/* For the first call of a host that is away, while no thread has its world. */
void af_long_job_begin(af_long_jobs *jobs, af_host *host);
/* The host goes away. */
void af_long_pump_begin(af_long_jobs *jobs, af_host *host);
/* Lets those go on that are paused, and answers the sweeps that need not wait for them. */
void af_long_jobs_serve(af_long_jobs *jobs, int64_t wall_ms);
