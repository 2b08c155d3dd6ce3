#include "server/turns/turn.h"

#include <assert.h>
#include <utlist.h>

#include "server/call/access.h"
#include "server/os/log.h"
#include "server/turns/closing.h"
#include "server/turns/courier.h"
#include "server/turns/downtime.h"
#include "server/turns/peers.h"
#include "server/turns/run.h"
#include "server/turns/sweep.h"
#include "server/worlds/delivery.h"
#include "server/worlds/listing.h"

#define PASS_NS (2 * AF_NS_PER_MS)
#define HELP_NS (AF_NS_PER_MS / 4)

/* Worlds that have had this much of a pass keep the loop busy, and are better off on a worker. */
#define BUSY_NS (AF_NS_PER_MS / 10)
/* Handing a call to a worker costs a few microseconds, so a smaller and quicker one stays on the
 * loop. */
enum { WORTHY_BYTES = 256, WORTHY_NS = 20000 };
/* Someone waits for a query's answer, so only a large one is worth waiting for a worker. */
enum { WORTHY_QUERY_BYTES = 2048 };

/* An expiry that is noticed later than this has come while the process was frozen. */
enum { LATE_MS = 5000 };

/* A snapshot gets a piece now, or a busy world would be sent away again first. */
static void let_snapshots_go_on(af_turns *turns, af_host *host)
{
    af_checkpoints_visit(turns->checkpoints, host);
    af_past_visit(turns->past, host);
}

/* A replay runs the timers again, so their time counts as replay time. */
static void count_pump(af_host *host)
{
    if (host->id && host->summary.changed) {
        host->saving.tail.spent_ns += host->pump_ns;
        host->past.spent_ns += host->pump_ns;
    }
}

static void on_pumped(af_long_jobs *jobs, af_host *host)
{
    count_pump(host);
    af_feeds_deliver(host);
    let_snapshots_go_on(AF_OWNER(jobs, af_turns, long_jobs), host);
}

static void pump(af_turns *turns, af_host *host, int64_t wall_ms)
{
    af_capacity_meter(turns->capacity, host->world);
    host->pump_ns = 0;
    af_pump_status status = af_run_pump(host->world, wall_ms, AF_PUMP_UNITS, &host->pump_ns);
    turns->spent_ns += host->pump_ns;
    af_feeds_deliver(host);
    af_host_review(host);
    count_pump(host);
    if (status == AF_PUMP_STUCK)
        af_long_pump_begin(&turns->long_jobs, host);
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

/* Journals a call that has run, and answers it in due course. This reads the world only for calls
 * that no shift may run. */
static void follow_up(af_turns *turns, af_host *host, af_call *call)
{
    if (af_request_is_command(call->request))
        host->command_ns = call->spent_ns;
    host->call_ns = (3 * host->call_ns + call->spent_ns) / 4;
    af_metrics_count(turns->metrics, &call->job.reply);
    if (af_request_is_stage(call->request, AF_TRANSFER__STAGE_ARRIVE) && !host->summary.saved)
        call->visited = host->incarnation;
    host->arrivals += af_request_is_stage(call->request, AF_TRANSFER__STAGE_ARRIVE);
    call->moves |= af_request_is_stage(call->request, AF_TRANSFER__STAGE_RECALL);
    af_sweep_prepare(turns->purges, host, call);
    if (call->erases)
        af_saving_shed_pieces(host);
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

static void conclude(af_turns *turns, af_host *host, af_call *call)
{
    assert(call == host->calls && !host->away);
    DL_DELETE(host->calls, call);
    if (!host->closing)
        host->asked_wall_ms = af_wall_ms(host->hosts->loop);
    if (call->job.stream) {
        if (!call->feed->request.size)
            af_buffer_append(&call->feed->request, call->bytes.bytes, call->bytes.size);
        af_feed_attach(call->feed, host, call->job.stream);
        call->feed = NULL;
    }
    af_host_review(host);
    follow_up(turns, host, call);
}

/* The host is back, with the reply to its first call framed. */
static void on_back(af_turns *turns, af_host *host)
{
    conclude(turns, host, host->calls);
    af_capacity_review(turns->capacity, true);
    let_snapshots_go_on(turns, host);
}

static void on_job_done(af_long_jobs *jobs, af_host *host)
{
    on_back(AF_OWNER(jobs, af_turns, long_jobs), host);
}

static void on_forked(af_host *host)
{
    on_back(host->work.data, host);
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
            host->discards = host->closing && call->request->drop_world->discard;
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

    if (!host->summary.defined && (!af_request_may_make_world(request) || call->lacks_source)) {
        DL_DELETE(host->calls, call);
        refuse_unknown_world(turns, call, host->name);
        return;
    }
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD) {
        serve_drop(turns, host, call);
        return;
    }
    if (af_past_takes(turns->past, host) || af_sweep_passes_by(host, turns->commits->read_only))
        return;
    af_access_sign(call, &host->summary);
    af_run_begin(host, call,
                 host->summary.defined ? af_wall_ms(host->hosts->loop)
                                       : af_hosts_birth_ms(host->hosts));
    af_capacity_meter(turns->capacity, host->world);
    if (af_request_is_fork(request) && !host->summary.defined) {
        host->work.data = turns;
        af_fork_begin(turns->past, host, on_forked);
    } else if (af_run_job(call, AF_JOB_UNITS)) {
        turns->spent_ns += call->spent_ns;
        conclude(turns, host, call);
    } else {
        af_host_leave(host);
        af_long_job_begin(&turns->long_jobs, host);
    }
}

/* Reads that have come after such a command wait too, as a world keeps its calls in order. */
static bool has_call_to_run(const af_host *host)
{
    const af_call *call = host->calls;
    return call && !(host->saving.is_held && call->caller && af_request_is_command(call->request));
}

static af_turns *turns_of(af_shifts *shifts)
{
    return AF_OWNER(shifts, af_turns, shifts);
}

/* A snapshot that a call waits for can begin only on the loop. */
static bool may_have_shift(const af_turns *turns, const af_host *host)
{
    return turns->shifts.workers.thread_count && host->summary.defined && !host->closing &&
           !(host->saving.asked && !host->saving.is_open) && !host->has_expired &&
           !host->hosts->loop->stop_by_wall_ms && !turns->capacity->shortage;
}

static void let_connection_go_on(const af_call *call)
{
    if (call->caller && af_connection_of(call)->queued == call) {
        af_connection_of(call)->queued = NULL;
        af_connection_wake(af_connection_of(call));
    }
}

static void give_calls(af_shifts *shifts, af_host *host)
{
    af_placement *placement = host->hosts->placement;
    while (has_call_to_run(host) && af_shift_has_room(host) &&
           may_have_shift(turns_of(shifts), host) && af_shift_may_run(host, host->calls)) {
        let_connection_go_on(host->calls);
        if (!placement->intercept(placement, host))
            af_shift_give(host);
    }
}

static void on_run(af_shifts *shifts, af_host *host, af_call *call)
{
    host->asked_wall_ms = call->job.wall_ms;
    follow_up(turns_of(shifts), host, call);
}

static void begin_shift(af_turns *turns, af_host *host)
{
    af_capacity_meter(turns->capacity, host->world);
    af_shift_begin(&turns->shifts, host,
                   (host->is_in_snapshot && !af_checkpoints_keep_up(turns->checkpoints, host)) ||
                       host->is_captured);
    give_calls(&turns->shifts, host);
}

static bool is_worth_a_hand_off(const af_host *host, const af_call *call)
{
    return af_request_is_command(call->request)
               ? call->bytes.size >= WORTHY_BYTES || host->command_ns >= WORTHY_NS
               : call->bytes.size >= WORTHY_QUERY_BYTES;
}

/* A lone request stays on the loop, which answers it soonest. */
static bool has_call_for_worker(const af_turns *turns, const af_host *host)
{
    const af_call *call = host->calls;
    return has_call_to_run(host) && (turns->spent_ns > BUSY_NS || call->next) &&
           may_have_shift(turns, host) && is_worth_a_hand_off(host, call) &&
           af_shift_may_run(host, call);
}

static void pump_if_due(af_turns *turns, af_host *host)
{
    int64_t wall_ms = af_wall_ms(host->hosts->loop);
    if (host->summary.wake_wall_ms > wall_ms || host->hosts->loop->stopping)
        return;
    if (turns->spent_ns > BUSY_NS && host->pump_ns >= WORTHY_NS && may_have_shift(turns, host))
        begin_shift(turns, host);
    else
        pump(turns, host, wall_ms);
}

/* Streams are served after each request, so that a watch sees what each one did. False if the host
 * has gone. */
static bool take_turn(af_turns *turns, af_host *host)
{
    assert(af_host_is_available(host));
    af_feeds_catch_up(turns->hosts);
    drop_if_expired(turns, host);
    bool is_for_worker = has_call_for_worker(turns, host);
    if (has_call_to_run(host) && !is_for_worker)
        run_first_call(turns, host);
    if (af_host_is_available(host))
        af_courier_serve(host);
    if (af_host_is_available(host))
        af_closing_serve(host);
    drop_if_expired(turns, host);
    if (af_host_is_available(host) && is_for_worker && may_have_shift(turns, host))
        begin_shift(turns, host);
    else if (af_host_is_available(host) && host->summary.wake_wall_ms != AF_NEVER)
        pump_if_due(turns, host);
    if (af_host_is_available(host) && host->has_errands && host->saving.is_held) {
        af_host_note_sources(host);
        af_sweeps_pass_by_busy(host);
    }
    if (has_call_to_run(host)) {
        af_host_wake(host);
    } else if (!host->calls && af_host_is_available(host) && !host->summary.defined) {
        if (host->claim.epoch) /* A refused Apply took the name, and must give it back. */
            af_checkpoints_drop(turns->checkpoints, host);
        af_host_destroy(host);
        return false;
    }
    return true;
}

void af_turns_submit(af_turns *turns, af_host *host, af_call *call)
{
    bool is_free = !host->calls && af_host_is_available(host);
    DL_APPEND(host->calls, call);
    if (is_free) {
        take_turn(turns, host);
    } else if (host->shift) {
        give_calls(&turns->shifts, host);
        /* If it has found no room, its connection waits. So connections take turns, as they do on
         * the loop, and one that floods a world does not keep the others waiting. */
        if (host->calls && call->caller)
            af_connection_of(call)->queued = call;
    }
    af_shifts_send(&turns->shifts, false);
}

static void on_shift_over(af_shifts *shifts, af_host *host, const af_call *paused, bool is_stuck)
{
    af_turns *turns = turns_of(shifts);
    bool exists = true;
    if (!paused)
        af_host_come_back(host, NULL);
    count_pump(host);
    if (!paused)
        let_snapshots_go_on(turns, host);
    if (paused)
        af_long_job_begin(&turns->long_jobs, host);
    else if (is_stuck && !host->hosts->loop->stopping)
        af_long_pump_begin(&turns->long_jobs, host);
    else if (has_call_for_worker(turns, host))
        exists = take_turn(turns, host);
    for (const af_call *call = exists && !host->shift ? host->calls : NULL; call; call = call->next)
        let_connection_go_on(call);
    af_shifts_send(shifts, true);
}

void af_turns_init(af_turns *turns)
{
    turns->shifts = (af_shifts){.on_run = on_run, .on_room = give_calls, .on_over = on_shift_over};
    turns->long_jobs = (af_long_jobs){.on_job_done = on_job_done, .on_pumped = on_pumped};
}

/* Sockets come first, so the loop works shifts only with the time that is left. */
static bool help_workers(af_turns *turns)
{
    if (turns->hosts->connections->ready)
        return false;
    for (uint64_t until_ns = uv_hrtime() + HELP_NS; af_shifts_help(&turns->shifts);)
        if (uv_hrtime() >= until_ns)
            return true;
    return false;
}

int64_t af_turns_serve(af_turns *turns)
{
    af_hosts *hosts = turns->hosts;
    int64_t wall_ms = af_wall_ms(hosts->loop);
    af_feeds_catch_up(hosts);
    af_long_jobs_serve(&turns->long_jobs, wall_ms);
    if (!hosts->loop->stopping)
        af_hosts_wake_due(hosts, wall_ms);
    for (uint64_t until_ns = uv_hrtime() + PASS_NS; hosts->due && uv_hrtime() < until_ns;) {
        af_host *host = af_hosts_next_due(hosts);
        af_host_review(host);
        take_turn(turns, host);
        af_shifts_send(&turns->shifts, false);
    }
    af_shifts_send(&turns->shifts, true);
    turns->spent_ns = 0;
    if (help_workers(turns))
        return 0;
    return hosts->loop->stopping ? AF_NEVER : af_heap_first(&hosts->alarms).due - wall_ms;
}
