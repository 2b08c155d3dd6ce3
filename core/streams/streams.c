#include "core/streams/streams.h"

#include <utlist.h>

#include "core/streams/observers.h"
#include "core/streams/overhearers.h"
#include "core/streams/subscriptions.h"
#include "core/streams/watches.h"

static bool free_in_steps(af_world *world, af_observer *observer)
{
    size_t had = observer->interests.count;
    while (observer->interests.count && af_afford(world, 1))
        af_interest_remove(world, observer->interests.items[observer->interests.count - 1]);
    if (observer->interests.count)
        return observer->interests.count < had;
    af_observer_free(world, observer);
    return true;
}

bool af_streams_serve(af_world *world, bool *served)
{
    af_streams *streams = world->streams;
    if (!streams)
        return true;
    /* Half the budget at most, so that a backlog here cannot keep the outboxes empty. */
    af_due next;
    for (int64_t left = world->job.budget / 2;
         (next = af_heap_first(&streams->schedule)).due <= world->header.now_ms && left > 0;
         left--, world->job.budget--, *served = true) {
        af_interest_set_due(world, next.id, AF_NEVER);
        af_interest_queue(world, next.id);
    }
    for (af_observer *observer; !world->job.paused && (observer = streams->due);) {
        if (observer->closed) {
            *served |= free_in_steps(world, observer);
            continue;
        }
        *served |= (observer->expression  ? af_watch_serve
                    : observer->overhears ? af_overhearer_serve
                                          : af_subscription_serve)(world, observer);
        af_arena_reset(&streams->arena);
        af_observer_update_due(world, observer);
    }
    return !streams->due && next.due > world->header.now_ms;
}

int64_t af_streams_due(const af_world *world)
{
    if (!world->streams)
        return AF_NEVER;
    return world->streams->due || world->streams->ready
               ? 0
               : af_heap_first(&world->streams->schedule).due;
}

static void leave_ready(af_world *world, af_observer *observer)
{
    if (observer->prev_ready)
        DL_DELETE2(world->streams->ready, observer, prev_ready, next_ready);
    observer->prev_ready = NULL;
}

af_stream *af_stream_next_ready(af_world *world)
{
    af_observer *observer = world->streams ? world->streams->ready : NULL;
    if (!observer)
        return NULL;
    leave_ready(world, observer);
    return &observer->stream;
}

void af_stream_resume(af_world *world, af_stream *stream)
{
    af_observer *observer = (af_observer *)stream;
    if (observer->stream.outbox.size && !observer->prev_ready)
        DL_APPEND2(world->streams->ready, observer, prev_ready, next_ready);
    observer->suspended = observer->prev_ready;
    af_observer_update_due(world, observer);
}

void af_stream_close(af_world *world, af_stream *stream)
{
    af_observer *observer = (af_observer *)stream;
    observer->closed = true;
    leave_ready(world, observer);
    af_observer_update_due(world, observer);
}

void af_streams_free(af_world *world)
{
    af_streams *streams = world->streams;
    if (!streams)
        return;
    af_observer *observer, *next;
    DL_FOREACH_SAFE (streams->all, observer, next)
        af_observer_free(world, observer);
    af_table_free(&streams->interests);
    af_map_free(&streams->first_interest);
    af_heap_free(&streams->schedule);
    af_arena_free(&streams->arena);
    free(streams);
}
