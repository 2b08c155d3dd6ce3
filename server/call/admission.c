#include "server/call/admission.h"

#include "server/call/call.h"
#include "server/os/cgroup.h"
#include "server/os/log.h"
#include "server/server.h"

enum {
    MEASURE_EVERY_MS = 20,
    USUAL_GAPS_DIVISOR = 10,      /* Of the pages in use. */
    MOST_GAPS_DIVISOR = 5,        /* Of the cap. */
    PURGE_MARGIN_BYTES = 2 << 20, /* A world stops just short of the cap. */
    DISK_MARGIN_BYTES = 16 << 20, /* For both logs, and what comes in between two measurements. */
};

static const char no_disk[] = "the daemon's disk is full; free some space, and send this again";
static const char no_memory[] =
    "the daemon is at its max-memory; remove characters or drop a world, or raise it";

/* jemalloc's, where that is linked. */
extern int mallctl(const char *name, void *old, size_t *old_size, void *new, size_t new_size)
    __attribute__((weak));

void af_room_start(af_server *server, uint64_t memory_max)
{
    server->room.memory_max =
        memory_max ? memory_max : AF_LESSER(uv_get_total_memory(), af_cgroup_memory()) / 5 * 4;
    af_room_review(server, true);
}

static size_t read_statistic(const char *name)
{
    size_t value = 0;
    mallctl(name, &value, &(size_t){sizeof value}, NULL, 0);
    return value;
}

/* Freed blocks in pages that hold something else too cannot be handed back, but are used again.
 * Any heap has some, and those are not counted. */
static size_t measure_gaps(void)
{
    uint64_t epoch = 1; /* Writing it refreshes the statistics. */
    mallctl("epoch", NULL, NULL, &epoch, sizeof epoch);
    size_t active = read_statistic("stats.active"),
           needed = read_statistic("stats.allocated") + active / USUAL_GAPS_DIVISOR;
    return active - AF_LESSER(active, needed);
}

/* The resident size, less what is free within it. Far from the cap, that is not worth asking. */
static size_t measure_memory(const af_room *room)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    if (!mallctl || resident < room->memory_max / 2)
        return resident;
    /* A gap takes only blocks of its own size, so counting on all of them would bound nothing. */
    size_t gaps = measure_gaps();
    gaps = AF_LESSER(gaps, room->memory_max / MOST_GAPS_DIVISOR);
    if (resident + PURGE_MARGIN_BYTES > room->memory_max + gaps &&
        mallctl("arena.4096.purge", NULL, NULL, NULL, 0) == 0)
        uv_resident_set_memory(&resident);
    return resident - AF_LESSER(resident, gaps);
}

static size_t read_gauge(const void *context)
{
    const af_room *room = context;
    size_t resident = measure_memory(room);
    return room->memory_max - AF_LESSER(resident, room->memory_max);
}

void af_room_meter(const af_server *server, af_world *world)
{
    const af_room *room = &server->room;
    af_world_meter(world, (af_gauge){read_gauge, room},
                   room->cause && room->memory > room->memory_max);
}

/* A checkpoint may write all the state once more, to its log, and grow it by what the journal
 * holds. */
static uint64_t disk_reserve(const af_server *server)
{
    const af_folder *folder = &server->folder;
    uint64_t needed = af_folder_size(folder, "state.db") +
                      2 * (server->commits.bytes - server->checkpoints.covered.bytes);
    uint64_t log = af_folder_size(folder, "state.db-wal");
    return needed - AF_LESSER(needed, log) + DISK_MARGIN_BYTES;
}

bool af_room_on_disk(const af_server *server, uint64_t bytes)
{
    return af_folder_free_space(&server->folder) >= disk_reserve(server) + bytes;
}

void af_room_review(af_server *server, bool at_once)
{
    af_room *room = &server->room;
    int64_t wall_ms = af_wall_ms(server);
    if (!at_once && wall_ms - room->measured_wall_ms < MEASURE_EVERY_MS)
        return;
    room->measured_wall_ms = wall_ms;
    room->memory = measure_memory(room);
    room->disk_low = !server->settings->read_only && !af_room_on_disk(server, 0);
    /* What a checkpoint borrows comes back, so for that clients are only held up. */
    bool is_over =
        room->memory > room->memory_max && (room->cause == no_memory || !server->checkpoints.stage);
    const char *cause = room->disk_low || room->journal_full || room->state_full ? no_disk
                        : is_over                                                ? no_memory
                                                                                 : NULL;
    if (cause != room->cause) {
        af_log("%s%s", cause ? "refusing commands: " : "there is room again", cause ? cause : "");
        af_connections_wake(server);
    }
    room->cause = cause;
}

static bool only_shrinks(const AfRequest *request)
{
    if (request->kind_case != AF_REQUEST__KIND_PUBLISH)
        return request->kind_case == AF_REQUEST__KIND_DROP_WORLD ||
               request->kind_case == AF_REQUEST__KIND_ERASE_EVERYWHERE;
    for (size_t i = 0; i < request->publish->n_events; i++)
        if (af_event_growth(request->publish->events[i]) != AF_EVENT_ONLY_SHRINKS)
            return false;
    return true;
}

/* The world then refuses whatever in it would grow. */
static bool may_free_memory(const AfRequest *request)
{
    if (request->kind_case != AF_REQUEST__KIND_PUBLISH)
        return request->kind_case == AF_REQUEST__KIND_APPLY && !*request->apply->from;
    for (size_t i = 0; i < request->publish->n_events; i++)
        if (af_event_growth(request->publish->events[i]) != AF_EVENT_GROWS)
            return true;
    return false;
}

static bool writes(const AfRequest *request)
{
    AfRequest__KindCase kind = request->kind_case;
    return af_request_is_command(request) || kind == AF_REQUEST__KIND_DROP_WORLD ||
           kind == AF_REQUEST__KIND_SYNC || kind == AF_REQUEST__KIND_CREATE_TOKEN ||
           kind == AF_REQUEST__KIND_REVOKE_TOKEN || kind == AF_REQUEST__KIND_ERASE_EVERYWHERE ||
           (kind == AF_REQUEST__KIND_BACKUP && !request->backup->offset);
}

bool af_room_holds_up(const af_call *call)
{
    return call->server->room.journal_full && af_request_is_resend(call->request) &&
           writes(call->request);
}

/* Whether it concerns an unsaved world alone. */
static bool spares_disk(const af_call *call)
{
    const AfRequest *request = call->request;
    const AfDefinition *given =
        request->kind_case == AF_REQUEST__KIND_APPLY ? request->apply->definition : NULL;
    const af_hosts *hosts = &call->server->hosts;
    const char *name = *request->world || !given ? request->world : given->world;
    const af_host *host =
        !*name && hosts->slots.count == 1 ? hosts->by_name : af_host_find(call->server, name);
    if (call->moves ||
        (!af_request_is_command(request) && request->kind_case != AF_REQUEST__KIND_DROP_WORLD))
        return false;
    if (af_request_is_fork(request))
        return true;
    return host && host->summary.defined ? !host->summary.saved
                                         : given && given->has_saved_case && !given->saved;
}

bool af_room_admits(af_call *call)
{
    const af_room *room = &call->server->room;
    const AfRequest *request = call->request;
    if (call->server->settings->read_only && writes(request) && !spares_disk(call))
        return af_fail(&call->error, AF_CODE_DENIED,
                       "this daemon is read-only; only an unsaved world can be made or changed");
    /* Resends are few, and must get their first answer. Revoking cannot wait for room either. */
    if (!room->cause || !writes(request) || af_request_is_resend(request) ||
        request->kind_case == AF_REQUEST__KIND_REVOKE_TOKEN ||
        (only_shrinks(request) && !room->journal_full))
        return true;
    if (room->cause == no_disk)
        return spares_disk(call) || af_fail(&call->error, AF_CODE_UNAVAILABLE, "%s", no_disk);
    return !af_request_is_command(request) || may_free_memory(request) ||
           af_fail(&call->error, AF_CODE_LIMIT, "%s", no_memory);
}

void af_room_refuse(af_call *call)
{
    af_error_set(&call->error, AF_CODE_UNAVAILABLE, "%s", no_disk);
    af_call_refuse(call);
}

size_t af_room_left(const af_server *server)
{
    const af_room *room = &server->room;
    return room->memory < room->memory_max ? room->memory_max - room->memory : 1;
}

bool af_was_full(bool ok, const af_error *error)
{
    if (!ok && error->code != AF_CODE_LIMIT)
        af_die(error->text);
    return !ok;
}
