#include "core/streams/streams.h"

#include <utlist.h>

#include "core/streams/stream_index.h"
#include "core/streams/subscriptions.h"
#include "core/streams/watches.h"

static bool dismantle(af_world *world, af_viewer *viewer)
{
    size_t had = viewer->sights.count;
    while (viewer->sights.count && af_afford(world, 1))
        af_sight_remove(world, viewer->sights.items[viewer->sights.count - 1]);
    if (viewer->sights.count)
        return viewer->sights.count < had;
    af_viewer_free(world, viewer);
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
         (next = af_heap_first(&streams->moving)).due <= world->header.now_ms && left > 0;
         left--, world->job.budget--, *served = true) {
        af_heap_set(&streams->moving, next.id, AF_NEVER, 0);
        af_sight_queue(world, next.id);
    }
    for (af_viewer *viewer; !world->job.paused && (viewer = streams->due);) {
        if (viewer->closed) {
            *served |= dismantle(world, viewer);
            continue;
        }
        *served |= (viewer->expression ? af_watch_serve : af_subscription_serve)(world, viewer);
        af_arena_reset(&streams->arena);
        af_viewer_review(world, viewer);
    }
    return !streams->due && next.due > world->header.now_ms;
}

int64_t af_streams_due(const af_world *world)
{
    if (!world->streams)
        return AF_NEVER;
    return world->streams->due || world->streams->ready
               ? 0
               : af_heap_first(&world->streams->moving).due;
}

static void leave_ready(af_world *world, af_viewer *viewer)
{
    if (viewer->prev_ready)
        DL_DELETE2(world->streams->ready, viewer, prev_ready, next_ready);
    viewer->prev_ready = NULL;
}

af_stream *af_stream_next_ready(af_world *world)
{
    af_viewer *viewer = world->streams ? world->streams->ready : NULL;
    if (!viewer)
        return NULL;
    leave_ready(world, viewer);
    return &viewer->stream;
}

void af_stream_resume(af_world *world, af_stream *stream)
{
    af_viewer *viewer = (af_viewer *)stream;
    if (viewer->stream.outbox.size && !viewer->prev_ready)
        DL_APPEND2(world->streams->ready, viewer, prev_ready, next_ready);
    viewer->held = viewer->prev_ready;
    af_viewer_review(world, viewer);
}

void af_stream_close(af_world *world, af_stream *stream)
{
    af_viewer *viewer = (af_viewer *)stream;
    viewer->closed = true;
    leave_ready(world, viewer);
    af_viewer_review(world, viewer);
}

void af_streams_free(af_world *world)
{
    af_streams *streams = world->streams;
    if (!streams)
        return;
    af_viewer *viewer, *next;
    DL_FOREACH_SAFE (streams->all, viewer, next)
        af_viewer_free(world, viewer);
    af_table_free(&streams->sights);
    af_map_free(&streams->first_sight);
    af_heap_free(&streams->moving);
    af_arena_free(&streams->arena);
    free(streams);
}
