#include "server/host.h"

#include <sodium.h>
#include <utlist.h>

#include "server/access.h"
#include "server/cluster/claims.h"
#include "server/courier.h"
#include "server/feed.h"
#include "server/server.h"

/* A few milliseconds: see AF_UNLIMITED. */
enum { JOB_UNITS = 20000, PUMP_UNITS = 8000 };
#define PASS_NS (2 * AF_NS_PER_MS)

af_world *af_empty_world(const char *name)
{
    uint8_t key[AF_HASH_KEY_BYTES];
    randombytes_buf(key, sizeof key);
    return af_world_create(name, key);
}

af_host *af_host_create(af_server *server, const char *name)
{
    af_table *slots = &server->hosts.slots;
    slots->item_size = sizeof(af_host *);
    slots->page_shift = AF_PAGE_SHIFT_MAX;
    af_host *host = af_alloc(sizeof *host);
    host->server = server;
    host->name = af_copy_text(name);
    host->world = af_empty_world(name);
    af_courier_reset(host);
    host->slot = af_table_add(slots);
    *(af_host **)af_table_at(slots, host->slot) = host;
    return host;
}

void af_host_enter(af_host *host)
{
    HASH_ADD_KEYPTR(hh, host->server->hosts.by_name, host->name, strlen(host->name), host);
}

af_host *af_host_find(af_server *server, const char *name)
{
    af_host *host;
    HASH_FIND_STR(server->hosts.by_name, name, host);
    return host;
}

af_host *af_host_ensure(af_server *server, const char *name)
{
    af_host *host = af_host_find(server, name);
    if (!host)
        af_host_enter(host = af_host_create(server, name));
    return host;
}

static bool is_at_hand(const af_host *host)
{
    return !host->away && !host->halted;
}

static void leave_due(af_host *host)
{
    if (host->prev_due)
        DL_DELETE2(host->server->hosts.due, host, prev_due, next_due);
    host->prev_due = NULL;
}

void af_host_destroy(af_host *host)
{
    af_hosts *hosts = &host->server->hosts;
    if (host->hh.tbl)
        HASH_DEL(hosts->by_name, host);
    leave_due(host);
    hosts->defined -= host->summary.defined;
    hosts->characters -= host->summary.characters;
    af_heap_set(&hosts->alarms, host->slot, AF_NEVER, 0);
    af_table_drop(&hosts->slots, host->slot);
    af_feeds_end(host, NULL);
    af_world_destroy(host->world);
    free(host->landings.items);
    free(host->name);
    free(host);
}

void af_host_wake(af_host *host)
{
    if (!host->prev_due && is_at_hand(host))
        DL_APPEND2(host->server->hosts.due, host, prev_due, next_due);
}

static int64_t abandoned_at(const af_host *host)
{
    return host->fork_idle_ms ? host->asked_wall_ms + host->fork_idle_ms : AF_NEVER;
}

void af_host_review(af_host *host)
{
    af_hosts *hosts = &host->server->hosts;
    hosts->defined -= host->summary.defined;
    hosts->characters -= host->summary.characters;
    host->summary = af_world_summary(host->world);
    hosts->characters += host->summary.characters;
    hosts->defined += host->summary.defined;
    af_heap_set(&hosts->alarms, host->slot,
                AF_LESSER(host->summary.wake_wall_ms, abandoned_at(host)), 0);
}

static void fall_silent(af_host *host)
{
    leave_due(host);
    af_heap_set(&host->server->hosts.alarms, host->slot, AF_NEVER, 0);
}

void af_host_halt(af_host *host)
{
    fall_silent(host);
    host->halted = true;
}

void af_host_leave(af_host *host)
{
    fall_silent(host);
    host->away = true;
    host->server->hosts.away++;
}

static void send_away(af_host *host, uv_work_cb work, uv_after_work_cb after)
{
    af_host_leave(host);
    uv_queue_work(&host->server->loop, &host->work, work, after);
}

static af_host *welcome_back(uv_work_t *work)
{
    af_host *host = AF_OWNER(work, af_host, work);
    host->away = false;
    host->server->hosts.away--;
    af_feeds_settle(host);
    af_host_wake(host);
    return host;
}

static void pump_away(uv_work_t *work)
{
    af_host *host = AF_OWNER(work, af_host, work);
    af_world_pump(host->world, host->pump_wall_ms, AF_UNLIMITED);
}

static void on_pumped(uv_work_t *work, int status)
{
    (void)status;
    af_host *host = welcome_back(work);
    af_feeds_deliver(host);
    af_host_review(host);
    af_checkpoints_visit(host);
}

static void pump(af_host *host)
{
    host->pump_wall_ms = af_wall_ms(host->server);
    if (host->summary.wake_wall_ms > host->pump_wall_ms || host->server->stopping)
        return;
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

static void conclude(af_host *host, af_call *call)
{
    DL_DELETE(host->calls, call);
    host->asked_wall_ms = af_wall_ms(host->server);
    if (call->job.stream) {
        af_feed_attach(call->feed, host, call->job.stream);
        call->feed = NULL;
    }
    af_host_review(host);
    af_metrics_count(&host->server->metrics, &call->job.reply);
    if (call->request->kind_case == AF_REQUEST__KIND_TRANSFER && !host->summary.saved)
        call->visited = host->incarnation;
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
    if (call->erases)
        af_call_frame(call, &call->job.reply);
    call->erases = false; /* Nothing of it is on disk. */
    af_call_durable(call);
}

static void run_away(uv_work_t *work)
{
    run_job(AF_OWNER(work, af_host, work)->calls, AF_UNLIMITED);
}

static void on_job_done(uv_work_t *work, int status)
{
    (void)status;
    af_host *host = welcome_back(work);
    conclude(host, host->calls);
    af_room_review(host->server, true);
    af_checkpoints_visit(host);
}

static void replace_world(af_host *host, af_world *world)
{
    if (world) {
        af_world_destroy(host->world);
        host->world = world;
    }
}

void af_host_come_back(af_host *host, af_world *world)
{
    replace_world(host, world);
    af_host_review(welcome_back(&host->work));
}

void af_host_return(af_host *host, af_world *world)
{
    replace_world(host, world);
    on_job_done(&host->work, 0);
}

typedef struct {
    uv_work_t work;
    af_world *world;
} demolition;

static void demolish(uv_work_t *work)
{
    af_world_destroy(((demolition *)work)->world);
}

static void on_demolished(uv_work_t *work, int status)
{
    (void)status;
    free(work);
}

void af_host_vacate(af_host *host)
{
    af_feeds_end(host, NULL);
    host->lending = host->halted = false;
    host->fork_idle_ms = 0;
    af_courier_reset(host);
    demolition *job = af_alloc(sizeof *job);
    job->world = host->world;
    uv_queue_work(&host->server->loop, &job->work, demolish, on_demolished);
    host->world = af_empty_world(host->name);
    af_host_review(host);
    af_host_wake(host);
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

static void drop_if_expired(af_host *host)
{
    const af_header *header = &host->summary.header;
    if (!(header->expires_ms || host->fork_idle_ms) || !is_at_hand(host) ||
        (host->claim.epoch && host->moves_under_way))
        return;
    int64_t wall_ms = af_wall_ms(host->server);
    if (host->fork_idle_ms ? wall_ms >= abandoned_at(host) && !host->calls
                           : af_clock_read(header, wall_ms) >= header->expires_ms)
        drop(host, "has expired");
}

static void run_first_call(af_host *host)
{
    af_call *call = host->calls;
    const AfRequest *request = call->request;
    if (host->server->cluster && af_claim_intercepts(host))
        return;
    if (!host->summary.defined && (request->kind_case != AF_REQUEST__KIND_APPLY ||
                                   request->apply->merge || call->lacks_source)) {
        DL_DELETE(host->calls, call);
        af_hosts_refuse(call, host->name);
        return;
    }
    if (request->kind_case == AF_REQUEST__KIND_DROP_WORLD) {
        DL_DELETE(host->calls, call);
        if (!af_access_allows_drop(call, host->summary.saved)) {
            af_call_refuse(call);
            return;
        }
        if (!af_drop_is_stale(host->world, call->client, request->ticket, af_wall_ms(host->server)))
            drop(host, "was dropped");
        af_call_frame_done(call);
        af_commit_await(call);
        return;
    }
    call->job = (af_job){.world = host->world,
                         .request = request,
                         .client = call->client,
                         .vetoes = call->vetoes,
                         .room_bytes = af_room_left(host->server),
                         .wall_ms = af_wall_ms(host->server),
                         .arena = &call->arena};
    call->spent_ns = 0;
    if (af_request_is_fork(request) && !host->summary.defined)
        af_fork_begin(host);
    else if (run_job(call, JOB_UNITS))
        conclude(host, call);
    else
        send_away(host, run_away, on_job_done);
}

/* Streams are served after each request, so that a watch sees what each one did. */
static void take_turn(af_host *host)
{
    drop_if_expired(host);
    if (host->calls)
        run_first_call(host);
    if (is_at_hand(host))
        af_courier_serve(host);
    drop_if_expired(host);
    if (is_at_hand(host) && host->summary.wake_wall_ms != AF_NEVER)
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
    bool is_free = !host->calls && is_at_hand(host);
    DL_APPEND(host->calls, call);
    if (is_free)
        take_turn(host);
}

void af_host_enqueue(af_host *host, af_call *call)
{
    DL_APPEND(host->calls, call);
    af_host_wake(host);
}

int64_t af_hosts_serve(af_server *server)
{
    af_hosts *hosts = &server->hosts;
    int64_t wall_ms = af_wall_ms(server);
    for (af_due next; (next = af_heap_first(&hosts->alarms)).due <= wall_ms && !server->stopping;) {
        af_heap_set(&hosts->alarms, next.id, AF_NEVER, 0);
        af_host_wake(*(af_host **)af_table_at(&hosts->slots, next.id));
    }
    af_host *host;
    for (uint64_t until_ns = uv_hrtime() + PASS_NS;
         (host = hosts->due) && uv_hrtime() < until_ns;) {
        leave_due(host); /* NOLINT(*.Malloc): a destroyed host has left the list */
        af_host_review(host);
        take_turn(host);
    }
    return server->stopping ? AF_NEVER : af_heap_first(&hosts->alarms).due - wall_ms;
}

void af_hosts_free(af_server *server)
{
    af_hosts *hosts = &server->hosts;
    AF_EACH_ID (slot, &hosts->slots)
        af_host_destroy(*(af_host **)af_table_at(&hosts->slots, slot));
    af_table_free(&hosts->slots);
    af_heap_free(&hosts->alarms);
}
