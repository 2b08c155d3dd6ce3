#include "core/streams/stream_index.h"

#include <string.h>
#include <utlist.h>

#include "core/world/cast.h"
#include "core/world/groups.h"
#include "proto/wire/frame.h"

void af_viewer_review(af_world *world, af_viewer *viewer)
{
    bool has_work = viewer->starting || viewer->stale || viewer->queue_start < viewer->queue.count;
    bool due = viewer->closed || (has_work && !viewer->held && !viewer->stream.ended);
    if (due && !viewer->prev_due) {
        DL_APPEND2(world->streams->due, viewer, prev_due, next_due);
    } else if (!due && viewer->prev_due) {
        DL_DELETE2(world->streams->due, viewer, prev_due, next_due);
        viewer->prev_due = NULL;
    }
}

static void enqueue(af_world *world, uint32_t id)
{
    af_sight *sight = af_sight_at(world, id);
    if (sight->queued)
        return;
    sight->queued = true;
    AF_PUSH(&sight->viewer->queue) = id;
    af_viewer_review(world, sight->viewer);
}

void af_sight_queue(af_world *world, uint32_t id)
{
    af_sight_at(world, id)->moved = true;
    enqueue(world, id);
}

bool af_set_covers(const af_world *world, const af_map *set, af_name name)
{
    if (!set->count || !af_character_find(world, name))
        return false;
    AF_EACH_MEMBERSHIP (membership, world, name)
        if (af_map_get(set, membership->group))
            return true;
    return af_map_get(set, name);
}

bool af_viewer_covers(const af_world *world, const af_viewer *viewer, af_name name)
{
    return viewer->whole_world ? af_character_find(world, name) != NULL
                               : af_set_covers(world, &viewer->scope, name);
}

uint32_t af_viewer_next(af_world *world, af_viewer *viewer)
{
    af_ids *queue = &viewer->queue;
    if (viewer->queue_start == queue->count || (viewer->starting && !viewer->snapshot_left) ||
        !af_afford_characters(world, 1))
        return 0;
    uint32_t id = queue->items[viewer->queue_start++];
    if (2 * viewer->queue_start >= queue->count) {
        queue->count -= viewer->queue_start;
        memmove(queue->items, queue->items + viewer->queue_start, queue->count * sizeof id);
        viewer->queue_start = 0;
    }
    viewer->reconsidered = 0;
    af_sight *sight = af_sight_at(world, id);
    /* One that has gone may have been in a group of the context. */
    viewer->stale |= sight->moved && !viewer->starting && viewer->context.count &&
                     (af_set_covers(world, &viewer->context, sight->name) ||
                      !af_viewer_covers(world, viewer, sight->name));
    viewer->snapshot_left -= viewer->starting;
    sight->queued = sight->moved = false;
    return id;
}

bool af_viewer_rest(af_world *world, af_viewer *viewer)
{
    if (viewer->stale && (!viewer->expression || viewer->each)) {
        AF_EACH (id, &viewer->sights)
            if (af_viewer_covers(world, viewer, af_sight_at(world, *id)->name))
                enqueue(world, *id);
        world->job.budget -= (int64_t)viewer->sights.count / 8;
        viewer->stale = false;
    }
    bool completes = viewer->starting && !viewer->snapshot_left;
    viewer->starting &= !completes;
    return completes;
}

void af_viewer_post(af_world *world, af_viewer *viewer, AfReply *reply)
{
    reply->id = viewer->id;
    af_frame_append(&viewer->stream.outbox, &reply->base);
    /* A recording cannot skip, so it gathers here while its reader is slow. */
    if (!viewer->prev_ready && !(viewer->records && viewer->held))
        DL_APPEND2(world->streams->ready, viewer, prev_ready, next_ready);
    viewer->held = true;
}

void af_others_set(af_world *world, af_map *set, af_name name, bool is_in)
{
    bool was_in = name && af_map_set(set, name, is_in);
    if (is_in && !was_in)
        af_name_hold(&world->names, name);
    else if (was_in && !is_in)
        af_name_release(&world->names, name);
}

static void free_others(af_world *world, af_others *others)
{
    if (!others)
        return;
    af_ids held = {0};
    af_map_keys(&others->holds, &held);
    af_map_keys(&others->untried, &held);
    af_names_release(&world->names, &held);
    af_map_free(&others->holds);
    af_map_free(&others->untried);
    free(others);
}

void af_sight_add(af_world *world, af_viewer *viewer, af_name name)
{
    af_streams *streams = world->streams;
    uint32_t id = af_table_add(&streams->sights),
             next = af_map_set(&streams->first_sight, name, id);
    *af_sight_at(world, id) = (af_sight){viewer,
                                         af_name_hold(&world->names, name),
                                         next,
                                         0,
                                         viewer->sights.count,
                                         .of_group = af_is_group(world, name)};
    streams->group_sights += af_sight_at(world, id)->of_group;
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
    streams->group_sights -= sight.of_group;
    af_ids *own = &sight.viewer->sights;
    uint32_t last = own->items[sight.place] = own->items[--own->count];
    af_sight_at(world, last)->place = sight.place;
    af_heap_set(&streams->moving, id, AF_NEVER, 0);
    af_table_drop(&streams->sights, id);
    free_others(world, sight.others);
    af_name_release(&world->names, sight.name);
}

static void add_sight_once(af_world *world, af_viewer *viewer, af_name name)
{
    /* While a viewer is being opened, its sight of a name is the newest. */
    uint32_t newest = af_map_get(&world->streams->first_sight, name);
    if (!af_table_has(&world->streams->sights, newest) ||
        af_sight_at(world, newest)->viewer != viewer)
        af_sight_add(world, viewer, name);
}

static void add_sights(af_world *world, af_viewer *viewer, const af_ids *names, af_map *set)
{
    AF_EACH (name, names) {
        af_map_set(set, *name, 1);
        add_sight_once(world, viewer, *name);
        for (size_t at = 0; af_is_group(world, *name) && at < af_group_size(world, *name); at++)
            if (af_character_find(world, af_group_member(world, *name, at)))
                add_sight_once(world, viewer, af_group_member(world, *name, at));
    }
}

bool af_viewer_read_scope(af_world *world, char *const *who, size_t count, af_error *error)
{
    world->job.targets.count = 0;
    if (!af_afford(world, (int64_t)count))
        return false;
    for (size_t i = 0; i < count; i++) {
        af_name name = af_cast_find(world, who[i], AF_GROUP, error);
        if (!name) {
            af_error_prepend(error, "%zu", i);
            return af_within(error, "who");
        }
        AF_PUSH(&world->job.targets) = name;
    }
    af_ids_dedupe(&world->job.targets);
    return true;
}

static size_t heads(const af_world *world, const af_ids *names)
{
    size_t count = 0;
    AF_EACH (name, names)
        count += af_is_group(world, *name) ? af_group_size(world, *name) : 1;
    return count;
}

af_viewer *af_viewer_open(af_world *world, uint64_t id, bool whole_world, const af_ids *context,
                          af_error *error)
{
    size_t size = heads(world, context) +
                  (whole_world ? world->characters.count : heads(world, &world->job.targets));
    if (!af_memory_cap_check(world, 2 * size * sizeof(af_sight), error) ||
        !af_afford(world, (int64_t)size))
        return NULL;
    if (!world->streams) {
        world->streams = af_alloc(sizeof *world->streams);
        world->touched.watched = &world->streams->first_sight;
        world->streams->sights =
            (af_table){.item_size = sizeof(af_sight), .page_shift = AF_PAGE_SHIFT_MAX};
    }
    af_viewer *viewer = af_alloc(sizeof *viewer);
    viewer->id = id;
    viewer->whole_world = whole_world;
    DL_APPEND(world->streams->all, viewer);
    if (whole_world) {
        DL_APPEND2(world->streams->whole, viewer, prev_whole, next_whole);
        AF_EACH_ID (name, &world->characters)
            af_sight_add(world, viewer, name);
    }
    add_sights(world, viewer, &world->job.targets, &viewer->scope);
    add_sights(world, viewer, context, &viewer->context);
    viewer->starting = true;
    viewer->snapshot_left = viewer->queue.count;
    af_viewer_review(world, viewer);
    return viewer;
}

void af_viewer_free(af_world *world, af_viewer *viewer)
{
    af_streams *streams = world->streams;
    DL_DELETE(streams->all, viewer);
    streams->recorders -= viewer->records;
    if (viewer->whole_world)
        DL_DELETE2(streams->whole, viewer, prev_whole, next_whole);
    if (viewer->prev_due)
        DL_DELETE2(streams->due, viewer, prev_due, next_due);
    AF_EACH (id, &viewer->sights)
        free_others(world, af_sight_at(world, *id)->others);
    af_name_release(&world->names, viewer->lens.toward);
    af_map_free(&viewer->scope);
    af_map_free(&viewer->context);
    af_buffer_free(&viewer->stream.outbox);
    af_arena_free(&viewer->own);
    free(viewer->sights.items);
    free(viewer->queue.items);
    free(viewer);
}
