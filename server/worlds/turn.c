#include "server/worlds/turn.h"

#include <utlist.h>

#include "server/call/access.h"
#include "server/cluster/claims.h"
#include "server/cluster/lease.h"
#include "server/net/feed.h"
#include "server/os/log.h"
#include "server/server.h"
#include "server/worlds/closing.h"
#include "server/worlds/courier.h"
#include "server/worlds/downtime.h"
#include "server/worlds/sweep.h"

/* A few milliseconds: see AF_UNLIMITED. */
enum { JOB_UNITS = 20000, PUMP_UNITS = 8000 };

/* An expiry that is noticed later than this has come while the process was frozen. */
enum { LATE_MS = 5000 };

static void send_away(af_host *host, uv_work_cb work, uv_after_work_cb after)
{
    af_host_leave(host);
    uv_queue_work(&host->server->loop, &host->work, work, after);
}

/* Cuts get a piece now, or a busy world would be sent away again first. */
static void let_cuts_go_on(af_host *host)
{
    af_checkpoints_visit(host);
    af_forks_visit(host);
}

static void pump_away(uv_work_t *work)
{
    af_host *host = AF_OWNER(work, af_host, work);
    af_world_pump(host->world, host->pump_wall_ms, AF_UNLIMITED);
}

static void on_pumped(uv_work_t *work, int status)
{
    (void)status;
    af_host *host = AF_OWNER(work, af_host, work);
    af_host_come_back(host, NULL);
    af_feeds_deliver(host);
    let_cuts_go_on(host);
}

static void pump(af_host *host)
{
    host->pump_wall_ms = af_wall_ms(host->server);
    if (host->summary.wake_wall_ms > host->pump_wall_ms || host->server->stopping)
        return;
    af_room_meter(host->server, host->world);
    af_pump_status status = af_world_pump(host->world, host->pump_wall_ms, PUMP_UNITS);
    af_feeds_deliver(host);
    af_host_review(host);
    if (status == AF_PUMP_STUCK)
        send_away(host, pump_away, on_pumped);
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

static void conclude(af_host *host, af_call *call)
{
    DL_DELETE(host->calls, call);
    if (!host->closing)
        host->asked_wall_ms = af_wall_ms(host->server);
    if (call->job.stream) {
        af_feed_attach(call->feed, host, call->job.stream);
        call->feed = NULL;
    }
    af_host_review(host);
    af_metrics_count(&host->server->metrics, &call->job.reply);
    if (is_stage(call, AF_TRANSFER__STAGE_ARRIVE) && !host->summary.saved)
        call->visited = host->incarnation;
    host->arrivals += is_stage(call, AF_TRANSFER__STAGE_ARRIVE);
    call->moves |= is_stage(call, AF_TRANSFER__STAGE_RECALL);
    af_sweep_prepare(host, call);
    /* Only a whole cut lets a snapshot shed the pieces that have the name. */
    host->cut_was_lost |= call->erases && host->claim.epoch;
    if (call->moves || call->erases) {
        call->origin = af_arena_text(&call->arena, host->name);
        call->incarnation = host->incarnation;
        call->last_move = host->summary.header.moves;
    }
    if (af_request_is_command(call->request) && host->summary.defined && host->summary.saved) {
        af_commit_command(host, call);
        return;
    }
    if (call->erases && !call->sweep)
        af_call_frame(call, &call->job.reply);
    call->erases = false; /* Nothing of it is on disk. */
    af_call_durable(call);
}

static void run_away(uv_work_t *work)
{
    run_job(AF_OWNER(work, af_host, work)->calls, AF_UNLIMITED);
}

void af_host_return(af_host *host, af_world *world)
{
    af_host_come_back(host, world);
    conclude(host, host->calls);
    af_room_review(host->server, true);
    let_cuts_go_on(host);
}

static void on_job_done(uv_work_t *work, int status)
{
    (void)status;
    af_host_return(AF_OWNER(work, af_host, work), NULL);
}

static void drop(af_host *host, const char *how)
{
    af_error error;
    af_error_set(&error, AF_CODE_NOT_FOUND, "the world \"%s\" %s", host->name, how);
    af_feeds_end(host, &error);
    af_commit_drop(host);
    if (!host->summary.saved)
        af_courier_alert(host->server);
    af_host_vacate(host);
}

void af_host_log_drop(const af_host *host, const af_call *call)
{
    const char *token = call->connection ? call->connection->grant->name : NULL;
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
            (host->server->cluster && !af_lease_holds(host->server)));
}

static void drop_if_expired(af_host *host)
{
    const af_header *header = &host->summary.header;
    if (!(header->expires_ms || host->fork_idle_ms) || !af_host_is_at_hand(host) || host->closing ||
        af_downtime_is_ending(host))
        return;
    int64_t wall_ms = af_wall_ms(host->server);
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
    drop(host, "has expired");
}

static void run_first_call(af_host *host)
{
    af_call *call = host->calls;
    const AfRequest *request = call->request;
    if (af_closing_defers(host) || (host->server->cluster && af_claim_intercepts(host)))
        return;
    if (!host->summary.defined && (request->kind_case != AF_REQUEST__KIND_APPLY ||
                                   request->apply->merge || call->lacks_source)) {
        DL_DELETE(host->calls, call);
        af_hosts_refuse(call, host->name);
        return;
    }
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD) {
        DL_DELETE(host->calls, call);
        if (!af_access_allows_drop(call, &host->summary)) {
            af_call_refuse(call);
            return;
        }
        if (!af_drop_is_stale(host->world, call->client, request->ticket,
                              af_wall_ms(host->server))) {
            if (!af_host_may_end(host)) {
                DL_APPEND(host->deferred, call);
                return;
            }
            af_host_log_drop(host, call);
            drop(host, "was dropped");
        }
        af_call_frame_done(call);
        af_commit_await(call);
        return;
    }
    if (af_sweep_passes_by(host))
        return;
    af_access_sign(call, &host->summary);
    call->job = (af_job){.world = host->world,
                         .request = request,
                         .client = call->client,
                         .vetoes = call->vetoes,
                         .wall_ms = host->summary.defined ? af_wall_ms(host->server)
                                                          : af_hosts_birth_ms(host->server),
                         .arena = &call->arena};
    call->spent_ns = 0;
    af_room_meter(host->server, host->world);
    if (af_request_is_fork(request) && !host->summary.defined)
        af_fork_begin(host);
    else if (run_job(call, JOB_UNITS))
        conclude(host, call);
    else
        send_away(host, run_away, on_job_done);
}

/* Streams are served after each request, so that a watch sees what each one did. */
void af_host_take_turn(af_host *host)
{
    drop_if_expired(host);
    if (host->calls)
        run_first_call(host);
    if (af_host_is_at_hand(host))
        af_courier_serve(host);
    if (af_host_is_at_hand(host))
        af_closing_serve(host);
    drop_if_expired(host);
    if (af_host_is_at_hand(host) && host->summary.wake_wall_ms != AF_NEVER)
        pump(host);
    if (host->awaited && !host->calls && !host->away) {
        host->awaited = false;
        af_connections_wake(host->server);
    }
    if (host->calls) {
        af_host_wake(host);
    } else if (!host->away && !host->summary.defined) {
        if (host->claim.epoch) /* For an Apply that was refused. */
            af_commit_drop(host);
        af_host_destroy(host);
    }
}

void af_host_submit(af_host *host, af_call *call)
{
    bool is_free = !host->calls && af_host_is_at_hand(host);
    DL_APPEND(host->calls, call);
    if (is_free)
        af_host_take_turn(host);
}
