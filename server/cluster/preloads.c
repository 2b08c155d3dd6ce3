#include "server/cluster/preloads.h"

#include <utlist.h>

enum { KEPT_MS = 30000 };

typedef struct af_preload {
    af_task task;
    af_preloads *preloads;
    af_call *call;
    char *name;
    af_world_copy copy;
    int64_t wall_ms;
    struct af_preload *next;
} preload;

static void update(af_task *task)
{
    preload *job = (preload *)task;
    job->call->valid =
        af_world_copy_update(&job->copy, &job->preloads->postgres, job->name, &job->call->error);
}

static void on_updated(af_task *task)
{
    preload *job = (preload *)task;
    job->wall_ms = af_wall_ms(job->preloads->loop);
    LL_PREPEND(job->preloads->idle, job);
    if (job->call->valid)
        af_call_frame_done(job->call);
    (job->call->valid ? af_call_finish : af_call_refuse)(job->call);
}

void af_preload(af_preloads *preloads, af_call *call)
{
    preload *job = af_alloc(sizeof *job);
    *job = (preload){.task = {.work = update, .done = on_updated},
                     .preloads = preloads,
                     .call = call,
                     .name = af_copy_text(call->request->world),
                     .copy = af_preloads_take(preloads, call->request->world)};
    af_writer_submit(&preloads->loader, &job->task);
}

static af_world_copy take(af_preloads *preloads, preload *job)
{
    af_world_copy copy = job->copy;
    LL_DELETE(preloads->idle, job);
    free(job->name);
    free(job);
    return copy;
}

af_world_copy af_preloads_take(af_preloads *preloads, const char *name)
{
    for (preload *job = preloads->idle; job; job = job->next)
        if (strcmp(job->name, name) == 0)
            return take(preloads, job);
    return (af_world_copy){0};
}

static void discard(af_task *task)
{
    af_world_copy_free(&((preload *)task)->copy);
}

static void on_discarded(af_task *task)
{
    free(((preload *)task)->name);
    free(task);
}

void af_preloads_expire(af_preloads *preloads, int64_t wall_ms)
{
    preload *job, *next;
    LL_FOREACH_SAFE (preloads->idle, job, next) {
        if (wall_ms - job->wall_ms > KEPT_MS) {
            LL_DELETE(preloads->idle, job);
            job->task = (af_task){.work = discard, .done = on_discarded};
            af_writer_submit(&preloads->loader, &job->task);
        }
    }
}

void af_preloads_free(af_preloads *preloads)
{
    while (preloads->idle) {
        af_world_copy copy = take(preloads, preloads->idle);
        af_world_copy_free(&copy);
    }
    af_postgres_close(&preloads->postgres);
}
