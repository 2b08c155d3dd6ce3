#include "core/sights.h"

#include <string.h>
#include <utlist.h>

#include "core/groups.h"

void af_viewer_review(af_world *world, af_viewer *viewer)
{
    bool has_work = viewer->starting || viewer->queue_start < viewer->queue.count;
    bool due = viewer->closed || (has_work && !viewer->held && !viewer->stream.ended);
    if (due && !viewer->prev_due) {
        DL_APPEND2(world->streams->due, viewer, prev_due, next_due);
    } else if (!due && viewer->prev_due) {
        DL_DELETE2(world->streams->due, viewer, prev_due, next_due);
        viewer->prev_due = NULL;
    }
}

void af_sight_queue(af_world *world, uint32_t id)
{
    af_sight *sight = af_sight_at(world, id);
    if (sight->queued)
        return;
    sight->queued = true;
    AF_PUSH(&sight->viewer->queue) = id;
    af_viewer_review(world, sight->viewer);
}

uint32_t af_viewer_next(const af_world *world, af_viewer *viewer)
{
    af_ids *queue = &viewer->queue;
    if (viewer->queue_start == queue->count)
        return 0;
    uint32_t id = queue->items[viewer->queue_start++];
    af_sight_at(world, id)->queued = false;
    if (2 * viewer->queue_start >= queue->count) {
        queue->count -= viewer->queue_start;
        memmove(queue->items, queue->items + viewer->queue_start, queue->count * sizeof id);
        viewer->queue_start = 0;
    }
    return id;
}

static void add_sight(af_world *world, af_viewer *viewer, af_name name)
{
    af_streams *streams = world->streams;
    uint32_t id = af_table_add(&streams->sights),
             next = af_map_set(&streams->first_sight, name, id);
    *af_sight_at(world, id) = (af_sight){
        viewer, af_name_hold(&world->names, name), next, 0, viewer->sights.count, .queued = false};
    AF_PUSH(&viewer->sights) = id;
    if (next)
        af_sight_at(world, next)->previous = id;
    if (af_character_find(world, name))
        af_sight_queue(world, id);
}

void af_sight_remove(af_world *world, uint32_t id)
{
    af_streams *streams = world->streams;
    af_sight sight = *af_sight_at(world, id);
    if (sight.previous)
        af_sight_at(world, sight.previous)->next = sight.next;
    else
        af_map_set(&streams->first_sight, sight.name, sight.next);
    if (sight.next)
        af_sight_at(world, sight.next)->previous = sight.previous;
    af_ids *own = &sight.viewer->sights;
    uint32_t last = own->items[sight.place] = own->items[--own->count];
    af_sight_at(world, last)->place = sight.place;
    af_heap_set(&streams->moving, id, AF_NEVER, 0);
    af_table_drop(&streams->sights, id);
    af_name_release(&world->names, sight.name);
}

static void add_sight_once(af_world *world, af_viewer *viewer, af_name name)
{
    /* While a viewer is being opened, its sight of a name is the newest. */
    uint32_t newest = af_map_get(&world->streams->first_sight, name);
    if (!af_table_has(&world->streams->sights, newest) ||
        af_sight_at(world, newest)->viewer != viewer)
        add_sight(world, viewer, name);
}

af_viewer *af_viewer_open(af_world *world, const af_ids *names)
{
    if (!world->streams) {
        world->streams = af_alloc(sizeof *world->streams);
        world->streams->sights =
            (af_table){.item_size = sizeof(af_sight), .page_shift = AF_PAGE_SHIFT_MAX};
    }
    af_viewer *viewer = af_alloc(sizeof *viewer);
    DL_APPEND(world->streams->all, viewer);
    if (!names) {
        viewer->whole_world = true;
        DL_APPEND2(world->streams->whole, viewer, prev_whole, next_whole);
        AF_EACH_ID (name, &world->characters)
            add_sight(world, viewer, name);
    }
    for (size_t i = 0; names && i < names->count; i++) {
        af_name name = names->items[i];
        af_map_set(&viewer->scope, name, 1);
        add_sight_once(world, viewer, name);
        for (size_t at = 0; af_is_group(world, name) && at < af_group_size(world, name); at++)
            if (af_character_find(world, af_group_member(world, name, at)))
                add_sight_once(world, viewer, af_group_member(world, name, at));
    }
    viewer->starting = true;
    viewer->snapshot_left = viewer->queue.count;
    af_viewer_review(world, viewer);
    return viewer;
}

void af_viewer_free(af_world *world, af_viewer *viewer)
{
    af_streams *streams = world->streams;
    DL_DELETE(streams->all, viewer);
    if (viewer->whole_world)
        DL_DELETE2(streams->whole, viewer, prev_whole, next_whole);
    if (viewer->prev_due)
        DL_DELETE2(streams->due, viewer, prev_due, next_due);
    af_name_release(&world->names, viewer->toward);
    af_map_free(&viewer->scope);
    af_buffer_free(&viewer->stream.outbox);
    free(viewer->expression);
    free(viewer->sights.items);
    free(viewer->queue.items);
    free(viewer);
}

bool af_viewer_covers(const af_world *world, const af_viewer *viewer, af_name name)
{
    if (!af_character_find(world, name))
        return false;
    if (viewer->whole_world || af_map_get(&viewer->scope, name))
        return true;
    AF_EACH_MEMBERSHIP (membership, world, name)
        if (af_map_get(&viewer->scope, membership->group))
            return true;
    return false;
}

static void introduce(af_world *world, af_viewer *viewer, af_name name)
{
    if (viewer->last_touch != world->streams->touches && !viewer->closed) {
        viewer->last_touch = world->streams->touches;
        add_sight(world, viewer, name);
    }
}

void af_streams_touch(af_world *world, af_name name)
{
    af_streams *streams = world->streams;
    streams->touches++;
    for (uint32_t id = af_map_get(&streams->first_sight, name); id;
         id = af_sight_at(world, id)->next) {
        af_sight_at(world, id)->viewer->last_touch = streams->touches;
        af_sight_queue(world, id);
    }
    if (!streams->all || !af_character_find(world, name))
        return;
    af_viewer *viewer;
    DL_FOREACH2 (streams->whole, viewer, next_whole)
        introduce(world, viewer, name);
    AF_EACH_MEMBERSHIP (membership, world, name)
        for (uint32_t id = af_map_get(&streams->first_sight, membership->group); id;
             id = af_sight_at(world, id)->next)
            introduce(world, af_sight_at(world, id)->viewer, name);
}
