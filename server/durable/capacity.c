#include "server/durable/capacity.h"

#include "server/os/cgroup.h"
#include "server/os/log.h"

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

void af_capacity_start(af_capacity *capacity, uint64_t memory_max)
{
    capacity->memory_max =
        memory_max ? memory_max : AF_LESSER(uv_get_total_memory(), af_cgroup_memory()) / 5 * 4;
    af_capacity_review(capacity, true);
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

/* The resident size, less the free gaps within it. Those are measured only near the cap. */
static size_t measure_memory(const af_capacity *capacity)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    if (!mallctl || resident < capacity->memory_max / 2)
        return resident;
    /* A gap serves only blocks of its own size, so only some of the gaps count as free. */
    size_t gaps = measure_gaps();
    gaps = AF_LESSER(gaps, capacity->memory_max / MOST_GAPS_DIVISOR);
    if (resident + PURGE_MARGIN_BYTES > capacity->memory_max + gaps &&
        mallctl("arena.4096.purge", NULL, NULL, NULL, 0) == 0)
        uv_resident_set_memory(&resident);
    return resident - AF_LESSER(resident, gaps);
}

static size_t read_gauge(const void *context)
{
    const af_capacity *capacity = context;
    size_t resident = measure_memory(capacity);
    return capacity->memory_max - AF_LESSER(resident, capacity->memory_max);
}

void af_capacity_meter(const af_capacity *capacity, af_world *world)
{
    af_world_meter(world, (af_gauge){read_gauge, capacity},
                   capacity->shortage && capacity->memory > capacity->memory_max);
}

/* A checkpoint may write all the state once more, to its log or to new files, and grow it by what
 * the journal holds. */
static uint64_t disk_reserve(const af_capacity *capacity)
{
    const af_folder *folder = capacity->folder;
    uint64_t needed = af_folder_state_size(folder) + 2 * capacity->journal_bytes;
    uint64_t spent = capacity->draft_bytes +
                     (capacity->log_is_held ? 0 : af_folder_size(folder, "state.db-wal"));
    return needed - AF_LESSER(needed, spent) + DISK_MARGIN_BYTES;
}

bool af_capacity_has_disk(const af_capacity *capacity, uint64_t bytes)
{
    return af_folder_free_space(capacity->folder) >= disk_reserve(capacity) + bytes;
}

uint64_t af_capacity_disk_for_history(const af_capacity *capacity)
{
    uint64_t room = AF_LESSER(af_folder_free_space(capacity->folder), (uint64_t)INT64_MAX) +
                    capacity->history_bytes,
             reserve = disk_reserve(capacity);
    return room - AF_LESSER(room, reserve);
}

const char *af_capacity_why_short(const af_capacity *capacity)
{
    return capacity->shortage == AF_SHORT_OF_DISK ? no_disk : capacity->shortage ? no_memory : NULL;
}

void af_capacity_review(af_capacity *capacity, bool at_once)
{
    int64_t wall_ms = af_wall_ms(capacity->loop);
    if (!at_once && wall_ms - capacity->measured_wall_ms < MEASURE_EVERY_MS)
        return;
    capacity->measured_wall_ms = wall_ms;
    capacity->memory = measure_memory(capacity);
    capacity->disk_low = !capacity->read_only && !af_capacity_disk_for_history(capacity);
    /* A checkpoint's extra memory is soon freed, so clients are slowed for it and not refused. */
    bool is_over = capacity->memory > capacity->memory_max &&
                   (capacity->shortage == AF_SHORT_OF_MEMORY || !capacity->is_checkpointing);
    af_shortage was = capacity->shortage;
    capacity->shortage = capacity->disk_low || capacity->journal_full || capacity->state_full
                             ? AF_SHORT_OF_DISK
                         : is_over ? AF_SHORT_OF_MEMORY
                                   : AF_NO_SHORTAGE;
    if (capacity->shortage != was) {
        const char *cause = af_capacity_why_short(capacity);
        af_log("%s%s", cause ? "refusing commands: " : "there is room again", cause ? cause : "");
        af_connections_wake(capacity->connections);
    }
}

void af_refuse_for_full_disk(af_call *call)
{
    af_error_set(&call->error, AF_CODE_UNAVAILABLE, "%s", no_disk);
    af_call_refuse(call);
}

size_t af_capacity_memory_left(const af_capacity *capacity)
{
    return capacity->memory < capacity->memory_max ? capacity->memory_max - capacity->memory : 1;
}

bool af_was_full(bool ok, const af_error *error)
{
    if (!ok && error->code != AF_CODE_LIMIT)
        af_die(error->text);
    return !ok;
}
