#include "core/streams/overhearers.h"

#include <utlist.h>

#include "core/read/told.h"

enum {
    BACKLOG_BYTES_MAX = 1 << 20,
    TOLD_PER_REPLY = 256,
    UNITS_PER_TOLD = 4,
    KEPT_CAPACITY_MAX = 4096,
};

af_stream *af_overhear(af_world *world, uint64_t id, const AfOverhear *request, af_error *error)
{
    if (!af_name_check("about", request->about, false, error) ||
        !af_observer_read_scope(world, request->who, request->n_who, error))
        return NULL;
    /* It is opened on nobody, as it needs no interests: a group of a million costs one name. */
    size_t named = world->job.targets.count;
    world->job.targets.count = 0;
    af_observer *observer = af_observer_open(world, id, false, &(af_ids){0}, error);
    if (!observer)
        return NULL;
    for (size_t i = 0; i < named; i++)
        af_others_set(world, &observer->scope, world->job.targets.items[i], true);
    observer->options.toward = af_name_intern(&world->names, request->about);
    observer->overhears = true;
    DL_APPEND2(world->streams->overhearers, observer, prev_overhearer, next_overhearer);
    return &observer->stream;
}

static void post(af_world *world, af_observer *observer, AfOverheard *overheard)
{
    AfReply reply = AF_REPLY__INIT;
    reply.kind_case = AF_REPLY__KIND_OVERHEARD;
    reply.overheard = overheard;
    overheard->skipped = observer->skipped;
    observer->skipped = 0;
    observer->starting = false;
    af_observer_post(world, observer, &reply);
    af_overheard__init(overheard);
}

bool af_overhearer_serve(af_world *world, af_observer *observer)
{
    post(world, observer, &(AfOverheard)AF_OVERHEARD__INIT);
    return true;
}

static bool is_about(const af_telling *telling, af_name name)
{
    AF_EACH (actor, &telling->actors)
        if (*actor == name)
            return true;
    return !name || name == telling->actor || name == telling->trace->target;
}

static bool wants(const af_world *world, const af_observer *observer, const af_telling *telling)
{
    return is_about(telling, observer->options.toward) &&
           (!observer->scope.count || af_set_covers(world, &observer->scope, telling->teller) ||
            af_set_covers(world, &observer->scope, telling->listener));
}

static void listen_in(af_world *world, af_observer *observer)
{
    af_arena *arena = &world->streams->arena;
    AfOverheard overheard = AF_OVERHEARD__INIT;
    if (observer->starting)
        post(world, observer, &overheard);
    AF_EACH (telling, &world->job.tellings) {
        if (!wants(world, observer, telling))
            continue;
        if (observer->stream.outbox.size > BACKLOG_BYTES_MAX) {
            observer->skipped++;
            continue;
        }
        AF_APPEND(arena, &overheard, told) = af_told_of(world, telling, arena);
        world->job.budget -= UNITS_PER_TOLD;
        if (overheard.n_told == TOLD_PER_REPLY)
            post(world, observer, &overheard);
    }
    if (overheard.n_told)
        post(world, observer, &overheard);
    world->job.budget -= (int64_t)world->job.tellings.count / 4;
    af_arena_reset(arena);
    af_observer_update_due(world, observer);
}

void af_overhearers_drain(af_world *world)
{
    af_tellings *tellings = &world->job.tellings;
    for (af_observer *observer = world->streams ? world->streams->overhearers : NULL; observer;
         observer = observer->next_overhearer)
        if (!observer->closed)
            listen_in(world, observer);
    AF_EACH (telling, tellings)
        free(telling->actors.items);
    tellings->count = 0;
    if (tellings->capacity > KEPT_CAPACITY_MAX) {
        free(tellings->items);
        *tellings = (af_tellings){0};
    }
}
