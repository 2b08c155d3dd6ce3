#include "server/turns/turn.h"

#include <assert.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/os/log.h"
#include "server/turns/closing.h"
#include "server/turns/courier.h"
#include "server/turns/downtime.h"
#include "server/turns/peers.h"
#include "server/turns/sweep.h"
#include "server/worlds/delivery.h"
#include "server/worlds/listing.h"

#define PASS_NS (2 * AF_NS_PER_MS)

/* Budgets of work, each worth a few milliseconds: see AF_UNLIMITED. */
enum { JOB_UNITS = 20000, PUMP_UNITS = 8000 };
/* For a worker, while a checkpoint waits for the rest of the world's snapshot. */
enum { BRIEF_UNITS = 20 * JOB_UNITS };

/* An expiry that is noticed later than this has come while the process was frozen. */
enum { LATE_MS = 5000 };

static void send_away(af_turns *turns, af_host *host, uv_work_cb work, uv_after_work_cb after)
{
    af_arena arena = {0};
    host->is_instance = af_world_sources(host->world, &arena, &(char **){0});
    af_arena_free(&arena);
    af_host_leave(host);
    host->work.data = turns;
    host->work_units = host->is_in_snapshot ? BRIEF_UNITS : AF_UNLIMITED;
    host->working_wall_ms = af_wall_ms(host->hosts->loop);
    DL_APPEND2(turns->working, host, prev_working, next_working);
    uv_queue_work(&host->hosts->loop->uv, &host->work, work, after);
}

static void come_back(af_turns *turns, af_host *host)
{
    DL_DELETE2(turns->working, host, prev_working, next_working);
    host->working_wall_ms = 0;
    af_host_come_back(host, NULL);
}

/* A snapshot gets a piece now, or a busy world would be sent away again first. */
static void let_snapshots_go_on(af_turns *turns, af_host *host)
{
    af_checkpoints_visit(turns->checkpoints, host);
    af_forks_visit(turns->forks, host);
}

static af_pump_status run_pump(af_host *host, int64_t budget)
{
    uint64_t start_ns = uv_hrtime();
    af_pump_status status = af_world_pump(host->world, host->pump_wall_ms, budget);
    host->pump_ns = uv_hrtime() - start_ns;
    return status;
}

/* A replay runs the timers again. */
static void count_pump(af_host *host)
{
    if (host->id && host->summary.changed)
        host->saving.tail.spent_ns += host->pump_ns;
}

static void pump_away(uv_work_t *work)
{
    af_host *host = AF_OWNER(work, af_host, work);
    run_pump(host, host->work_units);
}

static void on_pumped(uv_work_t *work, int status)
{
    (void)status;
    af_host *host = AF_OWNER(work, af_host, work);
    af_turns *turns = work->data;
    come_back(turns, host);
    count_pump(host);
    af_feeds_deliver(host);
    let_snapshots_go_on(turns, host);
}

static void pump(af_turns *turns, af_host *host)
{
    host->pump_wall_ms = af_wall_ms(host->hosts->loop);
    if (host->summary.wake_wall_ms > host->pump_wall_ms || host->hosts->loop->stopping)
        return;
    af_capacity_meter(turns->capacity, host->world);
    af_pump_status status = run_pump(host, PUMP_UNITS);
    af_feeds_deliver(host);
    af_host_review(host);
    count_pump(host);
    if (status == AF_PUMP_STUCK)
        send_away(turns, host, pump_away, on_pumped);
}

static bool run_job(af_call *call, int64_t budget)
{
    uint64_t start_ns = uv_hrtime();
    bool done = af_job_run(&call->job, budget);
    if (done && call->erases) /* It is framed later, when the world may have changed. */
        call->job.reply = *(AfReply *)af_arena_clone(&call->arena, &call->job.reply.base);
    else if (done && !call->job.stream)
        af_call_frame(call, &call->job.reply);
    call->spent_ns += uv_hrtime() - start_ns;
    return done;
}

static bool is_stage(const af_call *call, AfTransfer__StageCase stage)
{
    return call->request->kind_case == AF_REQUEST__KIND_TRANSFER &&
           call->request->transfer->stage_case == stage;
}

/* The call's command is safe. What it has set off must be complete before it is answered. */
static void on_durable(af_call *call)
{
    af_turns *turns = call->context;
    if (call->moves && af_courier_await(turns->hosts, call, on_durable, turns))
        return;
    if (call->sweep)
        af_sweep_begin(call);
    else if (call->erases)
        af_purge_await(turns->purges, call);
    else
        af_call_finish(call);
}

static void conclude(af_turns *turns, af_host *host, af_call *call)
{
    assert(call == host->calls && !host->away);
    DL_DELETE(host->calls, call);
    if (!host->closing)
        host->asked_wall_ms = af_wall_ms(host->hosts->loop);
    if (call->job.stream) {
        af_feed_attach(call->feed, host, call->job.stream);
        call->feed = NULL;
    }
    af_host_review(host);
    af_metrics_count(turns->metrics, &call->job.reply);
    if (is_stage(call, AF_TRANSFER__STAGE_ARRIVE) && !host->summary.saved)
        call->visited = host->incarnation;
    host->arrivals += is_stage(call, AF_TRANSFER__STAGE_ARRIVE);
    call->moves |= is_stage(call, AF_TRANSFER__STAGE_RECALL);
    af_sweep_prepare(turns->purges, host, call);
    /* Only a whole snapshot lets a cluster's database shed the pieces that have the name. */
    host->needs_whole_snapshot |= call->erases && host->claim.epoch;
    if (call->moves || call->erases) {
        call->origin = af_arena_text(&call->arena, host->name);
        call->incarnation = host->incarnation;
        call->last_move = host->summary.header.moves;
    }
    if (af_request_is_command(call->request) && host->summary.defined && host->summary.saved) {
        af_commit_command(turns->commits, host, call);
        af_commit_await(turns->commits, call, on_durable, turns);
        return;
    }
    if (call->erases && !call->sweep)
        af_call_frame(call, &call->job.reply);
    call->erases = false; /* Nothing of it is on disk. */
    call->context = turns;
    on_durable(call);
}

static void run_away(uv_work_t *work)
{
    af_host *host = AF_OWNER(work, af_host, work);
    if (!run_job(host->calls, host->work_units))
        host->work_units = 0;
}

/* The host is back, with the reply to its first call framed. */
static void on_back(af_host *host)
{
    af_turns *turns = host->work.data;
    conclude(turns, host, host->calls);
    af_capacity_review(turns->capacity, true);
    let_snapshots_go_on(turns, host);
}

static void on_job_done(uv_work_t *work, int status)
{
    (void)status;
    af_host *host = AF_OWNER(work, af_host, work);
    if ((host->is_paused = !host->work_units))
        return;
    come_back(work->data, host);
    on_back(host);
}

static void serve_working(af_turns *turns, int64_t wall_ms)
{
    for (af_host *host = turns->working; host; host = host->next_working) {
        if (host->is_paused && !host->is_in_snapshot) {
            host->is_paused = false;
            host->work_units = AF_UNLIMITED;
            host->working_wall_ms = wall_ms;
            uv_queue_work(&host->hosts->loop->uv, &host->work, run_away, on_job_done);
        }
        if (host->has_errands) {
            host->has_errands = false;
            af_sweeps_pass_by_away(host);
        }
    }
}

static void drop(af_turns *turns, af_host *host, const char *how)
{
    af_error error;
    af_error_set(&error, AF_CODE_NOT_FOUND, "the world \"%s\" %s", host->name, how);
    af_feeds_end(host, &error);
    af_checkpoints_drop(turns->checkpoints, host);
    if (!host->summary.saved)
        af_hosts_recheck_moves(host->hosts);
    af_host_vacate(host);
}

void af_host_log_drop(const af_host *host, const af_call *call)
{
    const char *token = call->caller ? call->caller->grant->name : NULL;
    if (token)
        af_log("deleted the world \"%s\": it was dropped with the token \"%s\"", host->name, token);
    else
        af_log("deleted the world \"%s\": it was dropped", host->name);
}

static bool has_expired_unserved(const af_host *host, int64_t wall_ms)
{
    const af_header *header = &host->summary.header;
    int64_t due_ms = af_clock_wall_at(header, header->expires_ms);
    return host->summary.saved && af_clock_rate(header) > 0 &&
           ((due_ms && wall_ms - due_ms > LATE_MS) ||
            !host->hosts->placement->holds_worlds(host->hosts->placement));
}

static void drop_if_expired(af_turns *turns, af_host *host)
{
    const af_header *header = &host->summary.header;
    if (!(header->expires_ms || host->fork_idle_ms) || !af_host_is_available(host) ||
        host->closing || af_downtime_is_ending(host))
        return;
    int64_t wall_ms = af_wall_ms(host->hosts->loop);
    if (host->fork_idle_ms
            ? !host->has_expired && (wall_ms < af_host_abandoned_at(host) || host->calls)
            : af_clock_read(header, wall_ms) < header->expires_ms)
        return;
    if (!host->has_expired && has_expired_unserved(host, wall_ms)) {
        af_downtime_reprieve(host);
        return;
    }
    host->has_expired = true;
    if (!af_host_may_end(host))
        return;
    af_log("deleted the world \"%s\": %s", host->name,
           host->fork_idle_ms ? "it has expired, as a fork that nobody uses" : "it has expired");
    drop(turns, host, "has expired");
}

static void refuse_unknown_world(af_turns *turns, af_call *call, const char *name)
{
    if (call->request->kind_case == AF_REQUEST__KIND_DROP_WORLD &&
        af_request_is_resend(call->request)) {
        af_call_frame_done(call); /* A resend, and the world is gone. */
        af_commit_await(turns->commits, call, af_call_finish, NULL);
        return;
    }
    if (call->lacks_source)
        af_hosts_not_found(turns->hosts, call, "from", call->request->apply->from, &call->error);
    else
        af_hosts_not_found(turns->hosts, call, "world", name, &call->error);
    af_call_refuse(call);
}

static void serve_drop(af_turns *turns, af_host *host, af_call *call)
{
    DL_DELETE(host->calls, call);
    if (!af_access_allows_drop(call, &host->summary)) {
        af_call_refuse(call);
        return;
    }
    if (!af_drop_is_stale(host->world, call->client, call->request->ticket,
                          af_wall_ms(host->hosts->loop))) {
        if (!af_host_may_end(host)) {
            DL_APPEND(host->deferred, call);
            return;
        }
        af_host_log_drop(host, call);
        drop(turns, host, "was dropped");
    }
    af_call_frame_done(call);
    af_commit_await(turns->commits, call, af_call_finish, NULL);
}

static void run_first_call(af_turns *turns, af_host *host)
{
    af_call *call = host->calls;
    const AfRequest *request = call->request;
    af_placement *placement = turns->hosts->placement;
    if (af_closing_defers(host) || placement->intercept(placement, host))
        return;
    if (af_request_is_question(request)) {
        DL_DELETE(host->calls, call);
        af_peers_answer(host, call);
        return;
    }

    if (!host->summary.defined && (request->kind_case != AF_REQUEST__KIND_APPLY ||
                                   request->apply->merge || call->lacks_source)) {
        DL_DELETE(host->calls, call);
        refuse_unknown_world(turns, call, host->name);
        return;
    }
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD) {
        serve_drop(turns, host, call);
        return;
    }
    if (af_sweep_passes_by(host, turns->commits->read_only))
        return;
    af_access_sign(call, &host->summary);
    call->job = (af_job){.world = host->world,
                         .request = request,
                         .client = call->client,
                         .vetoes = call->vetoes,
                         .wall_ms = host->summary.defined ? af_wall_ms(host->hosts->loop)
                                                          : af_hosts_birth_ms(host->hosts),
                         .arena = &call->arena};
    af_capacity_meter(turns->capacity, host->world);
    if (af_request_is_fork(request) && !host->summary.defined) {
        host->work.data = turns;
        af_fork_begin(turns->forks, host, on_back);
    } else if (run_job(call, JOB_UNITS)) {
        conclude(turns, host, call);
    } else {
        send_away(turns, host, run_away, on_job_done);
    }
}

/* Reads that have come after such a command wait too, as a world keeps its calls in order. */
static bool has_call_to_run(const af_host *host)
{
    const af_call *call = host->calls;
    return call && !(host->saving.is_held && call->caller && af_request_is_command(call->request));
}

/* Streams are served after each request, so that a watch sees what each one did. */
static void take_turn(af_turns *turns, af_host *host)
{
    assert(af_host_is_available(host));
    af_feeds_catch_up(turns->hosts);
    drop_if_expired(turns, host);
    if (has_call_to_run(host))
        run_first_call(turns, host);
    if (af_host_is_available(host))
        af_courier_serve(host);
    if (af_host_is_available(host))
        af_closing_serve(host);
    drop_if_expired(turns, host);
    if (af_host_is_available(host) && host->summary.wake_wall_ms != AF_NEVER)
        pump(turns, host);
    if (has_call_to_run(host)) {
        af_host_wake(host);
    } else if (!host->calls && !host->away && !host->summary.defined) {
        if (host->claim.epoch) /* A refused Apply took the name, and must give it back. */
            af_checkpoints_drop(turns->checkpoints, host);
        af_host_destroy(host);
    }
}

void af_turns_submit(af_turns *turns, af_host *host, af_call *call)
{
    bool is_free = !host->calls && af_host_is_available(host);
    DL_APPEND(host->calls, call);
    if (is_free)
        take_turn(turns, host);
}

int64_t af_turns_serve(af_turns *turns)
{
    af_hosts *hosts = turns->hosts;
    int64_t wall_ms = af_wall_ms(hosts->loop);
    af_feeds_catch_up(hosts);
    serve_working(turns, wall_ms);
    if (!hosts->loop->stopping)
        af_hosts_wake_due(hosts, wall_ms);
    for (uint64_t until_ns = uv_hrtime() + PASS_NS; hosts->due && uv_hrtime() < until_ns;) {
        af_host *host = af_hosts_next_due(hosts);
        af_host_review(host);
        take_turn(turns, host);
    }
    return hosts->loop->stopping ? AF_NEVER : af_heap_first(&hosts->alarms).due - wall_ms;
}
