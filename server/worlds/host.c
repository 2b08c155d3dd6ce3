#include "server/worlds/host.h"

#include <assert.h>
#include <utlist.h>

#include "server/worlds/delivery.h"

void af_host_release_movers(af_host *host)
{
    af_call *waiting = host->awaiting_moves, *call, *next;
    host->awaiting_moves = NULL;
    DL_FOREACH_SAFE (waiting, call, next)
        call->then(call);
}

static void begin_incarnation(af_host *host)
{
    host->incarnation = AF_INCARNATION_MIN + host->hosts->incarnations++;
    host->course = af_wall_ms(host->hosts->loop);
    host->moves_under_way = host->moves_settled = host->wave_end = host->landings.count = 0;
    af_host_release_movers(host);
}

af_host *af_host_create(af_hosts *hosts, const char *name)
{
    af_table *slots = &hosts->slots;
    slots->item_size = sizeof(af_host *);
    slots->page_shift = AF_PAGE_SHIFT_MAX;
    af_host *host = af_alloc(sizeof *host);
    host->hosts = hosts;
    host->name = af_copy_text(name);
    host->world = af_empty_world(name);
    begin_incarnation(host);
    host->slot = af_table_add(slots);
    *(af_host **)af_table_at(slots, host->slot) = host;
    return host;
}

void af_host_enter(af_host *host)
{
    assert(!af_host_find(host->hosts, host->name));
    HASH_ADD_KEYPTR(hh, host->hosts->by_name, host->name, strlen(host->name), host);
}

af_host *af_host_find(af_hosts *hosts, const char *name)
{
    af_host *host;
    HASH_FIND_STR(hosts->by_name, name, host);
    return host;
}

af_host *af_host_ensure(af_hosts *hosts, const char *name)
{
    af_host *host = af_host_find(hosts, name);
    if (!host)
        af_host_enter(host = af_host_create(hosts, name));
    return host;
}

static void leave_due(af_host *host)
{
    if (host->prev_due)
        DL_DELETE2(host->hosts->due, host, prev_due, next_due);
    host->prev_due = NULL;
}

void af_host_destroy(af_host *host)
{
    af_hosts *hosts = host->hosts;
    assert(!host->away);
    af_feeds_end(host, NULL); /* First, as it may wake the host. */
    if (host->hh.tbl)
        HASH_DEL(hosts->by_name, host);
    leave_due(host);
    hosts->defined -= host->summary.defined;
    hosts->characters -= host->summary.characters;
    af_heap_set(&hosts->alarms, host->slot, AF_NEVER, 0);
    af_table_drop(&hosts->slots, host->slot);
    af_world_destroy(host->world);
    free(host->landings.items);
    free(host->name);
    free(host);
}

void af_host_wake(af_host *host)
{
    if (!host->prev_due && af_host_is_available(host))
        DL_APPEND2(host->hosts->due, host, prev_due, next_due);
}

int64_t af_host_abandoned_at(const af_host *host)
{
    return host->fork_idle_ms ? host->asked_wall_ms + host->fork_idle_ms : AF_NEVER;
}

void af_host_set_summary(af_host *host, const af_summary *summary)
{
    af_hosts *hosts = host->hosts;
    hosts->defined -= host->summary.defined;
    hosts->characters -= host->summary.characters;
    host->summary = *summary;
    hosts->characters += host->summary.characters;
    hosts->defined += host->summary.defined;
}

void af_host_review(af_host *host)
{
    af_summary summary = af_world_summary(host->world);
    af_host_set_summary(host, &summary);
    af_heap_set(&host->hosts->alarms, host->slot,
                host->closing ? AF_NEVER
                              : AF_LESSER(host->summary.wake_wall_ms, af_host_abandoned_at(host)),
                0);
}

static void unschedule(af_host *host)
{
    leave_due(host);
    af_heap_set(&host->hosts->alarms, host->slot, AF_NEVER, 0);
}

void af_host_halt(af_host *host)
{
    unschedule(host);
    host->halted = true;
}

void af_host_note_sources(af_host *host)
{
    af_arena arena = {0};
    host->is_instance = af_world_sources(host->world, &arena, &(char **){0});
    af_arena_free(&arena);
}

void af_host_leave(af_host *host)
{
    assert(!host->away);
    unschedule(host);
    host->away = true;
    host->hosts->away++;
}

void af_host_come_back(af_host *host, af_world *world)
{
    assert(host->away);
    if (world) {
        af_world_destroy(host->world);
        host->world = world;
    }
    host->away = false;
    host->hosts->away--;
    af_feeds_settle(host);
    af_host_review(host);
    af_host_wake(host);
}

typedef struct {
    uv_work_t work;
    af_world *world;
} disposal;

static void dispose(uv_work_t *work)
{
    af_world_destroy(((disposal *)work)->world);
}

static void on_disposed(uv_work_t *work, int status)
{
    (void)status;
    free(work);
}

void af_hosts_dispose(af_hosts *hosts, af_world *world)
{
    disposal *job = af_alloc(sizeof *job);
    job->world = world;
    uv_queue_work(&hosts->loop->uv, &job->work, dispose, on_disposed);
}

int64_t af_hosts_birth_ms(const af_hosts *hosts)
{
    return AF_GREATER(af_wall_ms(hosts->loop), hosts->last_ended_birth_ms + 1);
}

void af_host_vacate(af_host *host)
{
    assert(!host->away);
    af_hosts *hosts = host->hosts;
    hosts->last_ended_birth_ms =
        AF_GREATER(hosts->last_ended_birth_ms, host->summary.header.created_wall_ms);
    af_feeds_end(host, NULL);
    host->is_captured = host->halted = host->has_expired = false;
    host->fork_idle_ms = 0;
    begin_incarnation(host);
    af_hosts_dispose(hosts, host->world);
    host->world = af_empty_world(host->name);
    af_host_review(host);
    af_host_wake(host);
}

void af_host_enqueue(af_host *host, af_call *call)
{
    DL_APPEND(host->calls, call);
    host->has_errands = true;
    af_host_wake(host);
}

void af_hosts_send(af_hosts *hosts, af_call *call, const char *name)
{
    assert(!call->caller);
    af_host *host = af_host_find(hosts, name);
    if (host)
        af_host_enqueue(host, call);
    else
        hosts->placement->send(hosts->placement, call, name);
}

void af_hosts_recheck_moves(af_hosts *hosts)
{
    for (af_host *host = hosts->by_name; host; host = host->hh.next) {
        if (host->summary.absences || host->away) {
            host->moves_due = true;
            af_host_wake(host);
        }
    }
}

void af_hosts_wake_due(af_hosts *hosts, int64_t wall_ms)
{
    for (af_due next; (next = af_heap_first(&hosts->alarms)).due <= wall_ms;) {
        af_heap_set(&hosts->alarms, next.id, AF_NEVER, 0);
        af_host_wake(*(af_host **)af_table_at(&hosts->slots, next.id));
    }
}

af_host *af_hosts_next_due(af_hosts *hosts)
{
    af_host *host = hosts->due;
    if (host)
        leave_due(host);
    return host;
}

void af_hosts_free(af_hosts *hosts)
{
    AF_EACH_ID (slot, &hosts->slots)
        af_host_destroy(*(af_host **)af_table_at(&hosts->slots, slot));
    af_table_free(&hosts->slots);
    af_heap_free(&hosts->alarms);
}
