#include "server/turns/long_job.h"

#include <utlist.h>

#include "server/turns/run.h"
#include "server/turns/sweep.h"

enum { FIRST_UNITS = 20 * AF_JOB_UNITS, THREADS_MAX = 256 };

/* Both set `work_units` to 0 if the work needs a larger budget. */
static void run_job(af_task *task)
{
    af_host *host = AF_OWNER(task, af_host, task);
    if (!af_run_job(host->calls, host->work_units))
        host->work_units = 0;
}

static void run_pump(af_task *task)
{
    af_host *host = AF_OWNER(task, af_host, task);
    if (af_run_pump(host->world, host->pump_wall_ms, host->work_units, &host->pump_ns) ==
        AF_PUMP_STUCK)
        host->work_units = 0;
}

static void on_run(af_task *task)
{
    af_host *host = AF_OWNER(task, af_host, task);
    af_long_jobs *jobs = host->work.data;
    if ((host->is_paused = !host->work_units)) {
        host->work_units = AF_UNLIMITED;
        return;
    }
    DL_DELETE2(jobs->working, host, prev_working, next_working);
    host->working_wall_ms = 0;
    af_host_come_back(host, NULL);
    (task->work == run_job ? jobs->on_job_done : jobs->on_pumped)(jobs, host);
}

static void run_in_pool(uv_work_t *work)
{
    af_task *task = &AF_OWNER(work, af_host, work)->task;
    task->work(task);
}

static void on_run_in_pool(uv_work_t *work, int status)
{
    (void)status;
    on_run(&AF_OWNER(work, af_host, work)->task);
}

static void begin(af_long_jobs *jobs, af_host *host, void (*work)(af_task *task))
{
    af_host_note_sources(host);
    host->task = (af_task){.work = work, .done = on_run};
    host->work.data = jobs;
    host->work_units = FIRST_UNITS;
    host->working_wall_ms = af_wall_ms(host->hosts->loop);
    DL_APPEND2(jobs->working, host, prev_working, next_working);
    uv_queue_work(&host->hosts->loop->uv, &host->work, run_in_pool, on_run_in_pool);
}

void af_long_job_begin(af_long_jobs *jobs, af_host *host)
{
    begin(jobs, host, run_job);
}

void af_long_pump_begin(af_long_jobs *jobs, af_host *host)
{
    host->pump_wall_ms = af_wall_ms(host->hosts->loop);
    host->pump_ns = 0;
    af_host_leave(host);
    begin(jobs, host, run_pump);
}

void af_long_jobs_serve(af_long_jobs *jobs, int64_t wall_ms)
{
    for (af_host *host = jobs->working; host; host = host->next_working) {
        if (host->is_paused && host->is_in_snapshot)
            host->working_wall_ms = wall_ms;
        else if (host->is_paused && jobs->threads.pending < THREADS_MAX)
            host->is_paused = !af_writer_submit_apart(&jobs->threads, &host->task);
        if (host->has_errands)
            af_sweeps_pass_by_busy(host);
    }
}
