#include "server/worlds/host.h"

#include <utlist.h>

#include "server/call/call.h"
#include "server/net/feed.h"
#include "server/server.h"
#include "server/worlds/courier.h"
#include "server/worlds/turn.h"

#define PASS_NS (2 * AF_NS_PER_MS)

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
    if (!host->prev_due && af_host_is_at_hand(host))
        DL_APPEND2(host->server->hosts.due, host, prev_due, next_due);
}

int64_t af_host_abandoned_at(const af_host *host)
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
                host->closing ? AF_NEVER
                              : AF_LESSER(host->summary.wake_wall_ms, af_host_abandoned_at(host)),
                0);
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

void af_host_come_back(af_host *host, af_world *world)
{
    if (world) {
        af_world_destroy(host->world);
        host->world = world;
    }
    host->away = false;
    host->server->hosts.away--;
    af_feeds_settle(host);
    af_host_review(host);
    af_host_wake(host);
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

int64_t af_hosts_birth_ms(const af_server *server)
{
    return AF_GREATER(af_wall_ms(server), server->hosts.last_ended_birth_ms + 1);
}

void af_host_vacate(af_host *host)
{
    af_hosts *hosts = &host->server->hosts;
    hosts->last_ended_birth_ms =
        AF_GREATER(hosts->last_ended_birth_ms, host->summary.header.created_wall_ms);
    af_feeds_end(host, NULL);
    host->lending = host->halted = host->has_expired = false;
    host->fork_idle_ms = 0;
    af_courier_reset(host);
    demolition *job = af_alloc(sizeof *job);
    job->world = host->world;
    uv_queue_work(&host->server->loop, &job->work, demolish, on_demolished);
    host->world = af_empty_world(host->name);
    af_host_review(host);
    af_host_wake(host);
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
        af_host_take_turn(host);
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
