#include "server/turns/shift.h"

#include <utlist.h>

#include "server/turns/run.h"
#include "server/worlds/delivery.h"

#define SHIFT_NS (20 * AF_NS_PER_MS)
#define BRIEF_SHIFT_NS (2 * AF_NS_PER_MS)
#define AHEAD_NS (4 * AF_NS_PER_MS)  /* Of calls: enough to last a pass of the loop. */
#define GATHER_NS (AF_NS_PER_MS / 4) /* Between hand-offs, either way. */

enum { CALLS_MIN = 2, CALLS_MAX = 256, UNSENT_BYTES_MAX = 256 << 10 };

/* A call that has run, or else what a stream has said. */
typedef struct {
    af_call *call;
    af_delivery delivery;
} result;

/* The results that the loop has not taken yet. */
typedef struct {
    AF_ARRAY(result) results;
    size_t stream_bytes;
    af_summary summary; /* After the last of them. */
    bool is_announced;
} news;

typedef struct af_shift {
    af_task task, notice;
    af_shifts *shifts;
    af_host *host;
    size_t calls; /* The loop's count of those that it has given and not had back. */

    uv_mutex_t mutex; /* For the next two. */
    af_call *waiting;
    news news;

    /* The worker's, until the shift is over. */
    uint64_t length_ns, pump_ns;
    af_summary summary;
    af_call *paused;
    bool is_stuck, is_on_loop;
} shift;

bool af_shift_may_run(const af_host *host, const af_call *call)
{
    if (call->request->kind_case != AF_REQUEST__KIND_PUBLISH)
        return call->request->kind_case == AF_REQUEST__KIND_QUERY && !call->request->at;
    const AfPublish *batch = call->request->publish;
    for (size_t i = 0; i < batch->n_events; i++) {
        const AfEvent *event = batch->events[i];
        if (event->kind_case == AF_EVENT__KIND_APPLY || af_event_amends(event) ||
            (host->summary.header.expires_ms && af_event_moves_clock(event)))
            return false;
    }
    return !call->moves && !call->erases;
}

static void run_call(shift *self, af_call *call, int64_t wall_ms)
{
    af_run_begin(self->host, call, wall_ms);
    self->is_stuck = !af_run_job(call, AF_JOB_UNITS);
    if (self->is_stuck) {
        self->paused = call;
        return;
    }
    self->summary = af_world_summary(self->host->world);
    uv_mutex_lock(&self->mutex);
    AF_PUSH(&self->news.results) = (result){.call = call};
    self->news.summary = self->summary;
    uv_mutex_unlock(&self->mutex);
}

/* True if there is more to do at once. */
static bool pump(shift *self, int64_t wall_ms)
{
    af_world *world = self->host->world;
    if (self->is_stuck || self->summary.wake_wall_ms > wall_ms)
        return false;
    af_pump_status status = af_run_pump(world, wall_ms, AF_PUMP_UNITS, &self->pump_ns);
    self->is_stuck = status == AF_PUMP_STUCK;
    uv_mutex_lock(&self->mutex);
    for (af_delivery delivery; af_delivery_take(world, &delivery);) {
        AF_PUSH(&self->news.results) = (result){.delivery = delivery};
        self->news.stream_bytes += delivery.frames.size;
    }
    uv_mutex_unlock(&self->mutex);
    self->summary = af_world_summary(world);
    return status == AF_PUMP_MORE;
}

static void announce(shift *self)
{
    uv_mutex_lock(&self->mutex);
    bool is_new = self->news.results.count && !self->news.is_announced;
    self->news.is_announced |= is_new;
    uv_mutex_unlock(&self->mutex);
    if (is_new)
        af_writer_notify(&self->shifts->workers, &self->notice);
}

/* False if the shift is to end. */
static bool take_step(shift *self, bool *has_more_to_pump)
{
    const af_header *header = &self->summary.header;
    int64_t wall_ms = af_wall_ms(self->host->hosts->loop);
    if (header->expires_ms && af_clock_read(header, wall_ms) >= header->expires_ms)
        return false;
    uv_mutex_lock(&self->mutex);
    bool has_room = self->news.stream_bytes < UNSENT_BYTES_MAX;
    af_call *call = has_room ? self->waiting : NULL;
    if (call)
        DL_DELETE(self->waiting, call);
    uv_mutex_unlock(&self->mutex);
    if (!call && !(has_room && *has_more_to_pump))
        return false;
    if (call)
        run_call(self, call, wall_ms);
    *has_more_to_pump = pump(self, wall_ms);
    return !self->is_stuck;
}

static void work(af_task *task)
{
    shift *self = AF_OWNER(task, shift, task);
    uint64_t start_ns = uv_hrtime(), announced_ns = start_ns;
    bool has_more_to_pump = pump(self, af_wall_ms(self->host->hosts->loop));
    while (!self->is_stuck && take_step(self, &has_more_to_pump)) {
        uint64_t now_ns = uv_hrtime();
        if (now_ns - start_ns >= self->length_ns)
            return;
        if (now_ns - announced_ns >= GATHER_NS && !self->is_on_loop) {
            announced_ns = now_ns;
            announce(self);
        }
    }
}

static void take_news(shift *self)
{
    af_host *host = self->host;
    uv_mutex_lock(&self->mutex);
    news taken = self->news;
    self->news = (news){.summary = taken.summary};
    uv_mutex_unlock(&self->mutex);
    taken.summary.header.position = host->summary.header.position;
    af_host_set_summary(host, &taken.summary);
    AF_EACH (one, &taken.results) {
        if (one->call) {
            self->calls--;
            host->summary.header.position += one->call->job.journal;
            self->shifts->on_run(self->shifts, host, one->call);
        } else {
            af_delivery_send(&one->delivery);
        }
    }
    free(taken.results.items);
}

static void on_notice(af_task *notice)
{
    shift *self = AF_OWNER(notice, shift, notice);
    take_news(self);
    self->shifts->on_room(self->shifts, self->host);
}

static void on_worked(af_task *task)
{
    shift *self = AF_OWNER(task, shift, task);
    af_host *host = self->host;
    take_news(self);
    if (self->paused)
        DL_PREPEND(self->waiting, self->paused);
    DL_CONCAT(self->waiting, host->calls);
    host->calls = self->waiting;
    host->shift = NULL;
    host->pump_ns = self->pump_ns;
    self->shifts->on_over(self->shifts, host, self->paused, self->is_stuck);
    uv_mutex_destroy(&self->mutex);
    free(self);
}

void af_shift_begin(af_shifts *shifts, af_host *host, bool is_brief)
{
    shift *self = host->shift = af_alloc(sizeof *self);
    const af_writer *workers = &shifts->workers;
    is_brief |= shifts->unsent || workers->pending >= workers->thread_count; /* Others wait. */
    *self = (shift){.task = {.work = work, .done = on_worked},
                    .notice.done = on_notice,
                    .shifts = shifts,
                    .host = host,
                    .news.summary = host->summary,
                    .summary = host->summary,
                    .length_ns = is_brief ? BRIEF_SHIFT_NS : SHIFT_NS};
    uv_mutex_init(&self->mutex);
    af_host_leave(host);
    shifts->unsent_ns = shifts->unsent ? shifts->unsent_ns : uv_hrtime();
    DL_APPEND(shifts->unsent, &self->task);
}

bool af_shift_has_room(const af_host *host)
{
    size_t calls = host->shift->calls;
    return calls < CALLS_MIN || (calls < CALLS_MAX && calls * host->call_ns < AHEAD_NS);
}

void af_shift_give(af_host *host)
{
    shift *self = host->shift;
    af_call *call = host->calls;
    DL_DELETE(host->calls, call);
    self->calls++;
    uv_mutex_lock(&self->mutex);
    DL_APPEND(self->waiting, call);
    uv_mutex_unlock(&self->mutex);
}

void af_shifts_send(af_shifts *shifts, bool at_once)
{
    if (!shifts->unsent || (!at_once && uv_hrtime() - shifts->unsent_ns < GATHER_NS))
        return;
    for (af_task *task; (task = shifts->unsent);) {
        DL_DELETE(shifts->unsent, task);
        af_writer_submit(&shifts->workers, task);
    }
}

bool af_shifts_help(af_shifts *shifts)
{
    af_task *task = af_writer_take_back(&shifts->workers);
    if (!task)
        return false;
    shift *self = AF_OWNER(task, shift, task);
    self->is_on_loop = true;
    self->length_ns = BRIEF_SHIFT_NS / 2;
    work(task);
    on_worked(task);
    return true;
}
