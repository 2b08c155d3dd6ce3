#include "tests/faults/machine.h"

#include <utlist.h>

#include "server/call/inquiry.h"
#include "server/durable/recover.h"
#include "server/front/admission.h"
#include "server/os/log.h"
#include "server/turns/routing.h"
#include "tests/core/fixture.h"

enum { STOP_STEPS_MAX = 1000000 };

af_server server;

/* The pool of libuv: each job runs at one step, and is handed back at a later one. */
typedef struct {
    uv_work_t *request;
    uv_work_cb work;
    uv_after_work_cb after;
} pooled;

static AF_ARRAY(pooled) pool;

enum { STATE_THREAD, JOURNAL_THREAD, LARGE_THREAD, HISTORY_THREAD, WORKER, POOL, LOOP, ACTORS };
static uint32_t stalled; /* For a while, so that the others get far ahead. The loop never is. */

/* NOLINTBEGIN(*reserved-identifier): the linker's --wrap sets these names. */
uint64_t __wrap_uv_hrtime(void);
int __wrap_uv_queue_work(uv_loop_t *, uv_work_t *, uv_work_cb, uv_after_work_cb);
void __wrap_af_writer_submit(af_writer *writer, af_task *task);
void __wrap_af_writer_notify(af_writer *writer, af_task *notice);
void __wrap_af_writer_start(af_writer *writer, uv_loop_t *loop);
void __wrap_af_writer_stop(af_writer *writer);
bool __wrap_af_access_allows_drop(af_call *call, bool is_saved);
void __wrap_af_log(const char *format, ...);

/* Now and then time passes in the middle of something, which ends slices and passes early. */
uint64_t __wrap_uv_hrtime(void)
{
    wall_ms += roll(40) ? 0 : roll(150);
    return (uint64_t)wall_ms * AF_NS_PER_MS;
}

int __wrap_uv_queue_work(uv_loop_t *loop, uv_work_t *request, uv_work_cb work,
                         uv_after_work_cb after)
{
    (void)loop;
    AF_PUSH(&pool) = (pooled){request, work, after};
    return 0;
}

void __wrap_af_writer_submit(af_writer *writer, af_task *task)
{
    writer->pending++;
    DL_APPEND(writer->waiting, task);
}

void __wrap_af_writer_notify(af_writer *writer, af_task *notice)
{
    DL_APPEND(writer->finished, notice);
}

void __wrap_af_writer_start(af_writer *writer, uv_loop_t *loop)
{
    (void)writer, (void)loop;
}

void __wrap_af_writer_stop(af_writer *writer)
{
    assert_int_equal(writer->pending, 0);
}

bool __wrap_af_access_allows_drop(af_call *call, bool is_saved)
{
    (void)call, (void)is_saved;
    return true;
}

void __wrap_af_log(const char *format, ...)
{
    (void)format;
}
/* NOLINTEND(*reserved-identifier) */

static void step_pool(void)
{
    pooled *chosen = &pool.items[roll(pool.count)], job = *chosen;
    if (job.work) {
        chosen->work = NULL;
        job.work(job.request);
    } else {
        *chosen = pool.items[--pool.count];
        job.after(job.request, 0);
    }
}

static void step_writer(af_writer *writer)
{
    af_task *task;
    if (roll(2) && (task = writer->waiting)) {
        DL_DELETE(writer->waiting, task);
        task->work(task);
        DL_APPEND(writer->finished, task);
    } else if ((task = writer->finished)) {
        DL_DELETE(writer->finished, task);
        writer->pending -= task->work != NULL;
        task->done(task);
    }
}

static void ignore(af_call *call)
{
    (void)call;
}

static af_call *held; /* As a connection would, the machine takes nothing until it is routed. */

/* As if the pass had been long so far, and the call slow. Its world then goes to a worker. */
static void seem_busy(af_call *call)
{
    server.turns.spent_ns = call->spent_ns = AF_NS_PER_MS;
}

static void route(af_call *call)
{
    if (roll(3))
        seem_busy(call);
    held = af_route_call(&server.turns, call) ? NULL : call;
    if (held)
        af_inquiries_then(call, ignore, call->context);
}

void machine_step(void)
{
    stalled = roll(80) ? stalled : roll(ACTORS);
    uint32_t actor = roll(ACTORS);
    actor = actor == stalled ? LOOP : actor;
    if (actor == STATE_THREAD) {
        step_writer(&server.checkpoints.writer);
    } else if (actor == JOURNAL_THREAD) {
        step_writer(&server.commits.writer);
    } else if (actor == LARGE_THREAD) {
        step_writer(&server.checkpoints.large.writer);
    } else if (actor == HISTORY_THREAD) {
        step_writer(&server.archive.writer);
    } else if (actor == WORKER) {
        step_writer(&server.turns.shifts.workers);
    } else if (actor == POOL && pool.count) {
        step_pool();
    } else {
        af_capacity_review(&server.capacity, false);
        if (held && !held->inquiries)
            route(held);
        af_turns_serve(&server.turns);
        af_commits_flush(&server.commits);
        af_past_serve(&server.past);
        af_checkpoints_serve(&server.checkpoints);
        af_archive_serve(&server.archive);
    }
}

bool machine_start(const char *folder, af_error *error)
{
    static const af_settings settings = {.history_ms = 7 * AF_DAY_MS, .max_history = 1 << 30};
    af_server_init(&server, &settings);
    stalled = LOOP;
    af_writer *workers = &server.turns.shifts.workers;
    workers->busy = workers->thread_count = roll(3);
    server.checkpoints.large.bytes_min = 256 << roll(8); /* Its worlds have some kilobytes. */
    if (!af_folder_open(&server.folder, folder, error) || !af_recover(&server.checkpoints, error))
        return false;
    af_capacity_start(&server.capacity, UINT64_MAX);
    af_archive_start(&server.archive, &server.folder, server.commits.covered);
    return true;
}

void machine_stop(void)
{
    server.loop.stopping = true;
    for (int steps = 0; !server.checkpoints.finished || server.commits.writer.pending ||
                        server.checkpoints.writer.pending || server.archive.writer.pending ||
                        server.hosts.away || pool.count;
         steps++) {
        assert_true(steps < STOP_STEPS_MAX);
        machine_step();
    }
    af_server_free(&server);
}

bool machine_submit(const AfRequest *request, const char *client, void (*done)(af_call *))
{
    af_call *call = af_call_make(&server.calls, request, done, NULL);
    call->client = client;
    call->moves = af_request_sends_anyone(request);
    call->erases = af_request_has_event(request, AF_EVENT__KIND_ERASE);
    if (held || af_admission_delays(&server.capacity, call) ||
        !af_admission_allows(&server.capacity, &server.hosts, call)) {
        call->done = ignore;
        af_call_finish(call);
        return false;
    }
    if (request->kind_case == AF_REQUEST__KIND_SYNC)
        af_sync(&server.projection, call);
    else
        route(call);
    return true;
}
