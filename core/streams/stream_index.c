#include "core/streams/stream_index.h"

#include <math.h>
#include <string.h>
#include <utlist.h>

#include "core/rules/anger/temper.h"
#include "core/streams/streams.h"
#include "core/world/bonds.h"
#include "core/world/cast.h"
#include "core/world/groups.h"
#include "core/world/mood.h"
#include "proto/wire/frame.h"

enum {
    LOOK_EVERY_MS_MIN = 50,     /* On a running clock, in real time. */
    LOOKS_PER_HALF_LIFE = 1000, /* Of the act that fades soonest. */

    /* All moods step at one instant, and to look at thousands at once would hold up the world's
     * requests. So they take turns, within LOOK_EVERY_MS_MIN. */
    TURNS_PER_MS = 200,

    /* Past these, names are no longer noted one by one, and everyone is tried. */
    UNTRIED_MAX = 4096,
    RECONSIDERED_MAX = 16,
};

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

static bool names(const af_world *world, const af_map *set, af_name name)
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
                               : names(world, &viewer->scope, name);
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
                     (names(world, &viewer->context, sight->name) ||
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

/* The earliest that time alone could move a level by `margin`, end a feeling or step the mood. */
static int64_t next_stir(const af_world *world, uint32_t id, double margin)
{
    const af_character *character = af_character_find(world, af_sight_at(world, id)->name);
    int64_t now_ms = world->header.now_ms, due_ms = AF_NEVER;
    double rate = af_clock_rate(&world->header), least_ms = 1 + LOOK_EVERY_MS_MIN * rate;
    AF_EACH_FEELING (feeling, character) {
        if (af_feeling_is_live(feeling, now_ms)) {
            double wait_ms = fmax(margin / af_feeling_slope(feeling), least_ms);
            due_ms = AF_LESSER(
                due_ms,
                now_ms + (int64_t)fmin(wait_ms, (double)(af_feeling_end(feeling) - now_ms)));
        }
    }
    bool moving = due_ms != AF_NEVER;
    af_pad home = af_home_mood(&world->definition->model, character);
    af_pad mood = moving ? home : af_character_mood(world, character);
    for (int i = 0; i < AF_AXES; i++)
        moving |= mood.axis[i] != home.axis[i];
    const af_nature *nature = &af_profile_of(world, character)->nature;
    uint32_t turn_ms = id / TURNS_PER_MS % LOOK_EVERY_MS_MIN;
    int64_t step_ms = AF_GREATER(af_mood_step_after(nature, now_ms) + (int64_t)(turn_ms * rate),
                                 now_ms + (int64_t)least_ms);
    return moving ? AF_LESSER(due_ms, step_ms) : AF_NEVER;
}

static bool is_cooling(const af_world *world, const af_sight *sight)
{
    af_name toward = sight->viewer->lens.toward;
    if (toward)
        return af_temper_now(world, af_bond_find(world, sight->name, toward)).count >=
               AF_CALM_BELOW;
    const af_bond_store *store = af_bonds_of(world, sight->name);
    AF_EACH (bond, &store->near)
        if (af_temper_now(world, bond).count >= AF_CALM_BELOW)
            return true;
    return false;
}

static int64_t next_fading(const af_world *world, const af_sight *sight)
{
    const af_viewer *viewer = sight->viewer;
    if (viewer->expression || viewer->lens.output_count
            ? !af_bonds_of(world, sight->name)
            : !viewer->lens.toward || !af_bond_find(world, sight->name, viewer->lens.toward))
        return AF_NEVER;
    double rate = af_clock_rate(&world->header);
    double half_life_ms = is_cooling(world, sight)
                              ? AF_LESSER(AF_COOLING_MS * 10, world->definition->lasts_ms_min)
                              : world->definition->lasts_ms_min;
    double wait_ms = rate == 0 && viewer->expression ? 0 : half_life_ms / LOOKS_PER_HALF_LIFE;
    return world->header.now_ms + (int64_t)fmax(wait_ms, 1 + LOOK_EVERY_MS_MIN * rate);
}

void af_sight_rest(af_world *world, uint32_t id, double margin)
{
    const af_sight *sight = af_sight_at(world, id);
    const af_viewer *viewer = sight->viewer;
    bool is_context = names(world, &viewer->context, sight->name);
    if (is_context || af_viewer_covers(world, viewer, sight->name)) {
        int64_t stir_ms = next_stir(world, id, is_context ? 0 : margin);
        af_heap_set(&world->streams->moving, id, AF_LESSER(stir_ms, next_fading(world, sight)), 0);
    } else if (!af_map_get(&viewer->scope, sight->name) &&
               !af_map_get(&viewer->context, sight->name)) {
        af_sight_remove(world, id);
    }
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

static void add_sight(af_world *world, af_viewer *viewer, af_name name)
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
        add_sight(world, viewer, name);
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
            add_sight(world, viewer, name);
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

static void introduce(af_world *world, af_viewer *viewer, af_name name)
{
    if (viewer->last_touch != world->streams->touches && !viewer->closed) {
        viewer->last_touch = world->streams->touches;
        add_sight(world, viewer, name);
    }
}

/* With no subject, anyone. A sight that has yet to be looked at will try everyone anyway. */
static void retry(af_world *world, af_sight *sight, af_name subject)
{
    if (sight->others && subject && sight->others->untried.count < UNTRIED_MAX)
        af_others_set(world, &sight->others->untried, subject, true);
    else if (sight->others)
        sight->others->try_all = true;
}

static void touch(af_world *world, af_name name, af_name subject)
{
    af_streams *streams = world->streams;
    streams->touches++;
    for (uint32_t id = af_map_get(&streams->first_sight, name); id;
         id = af_sight_at(world, id)->next) {
        af_sight_at(world, id)->viewer->last_touch = streams->touches;
        af_sight_queue(world, id);
        if (subject)
            retry(world, af_sight_at(world, id), subject);
    }
    if ((!streams->whole && !streams->group_sights) || !af_character_find(world, name))
        return;
    af_viewer *viewer;
    DL_FOREACH2 (streams->whole, viewer, next_whole)
        introduce(world, viewer, name);
    AF_EACH_MEMBERSHIP (membership, world, name)
        for (uint32_t id = af_map_get(&streams->first_sight, membership->group); id;
             id = af_sight_at(world, id)->next)
            introduce(world, af_sight_at(world, id)->viewer, name);
}

static bool is_concerned(const af_world *world, const af_viewer *viewer, af_name name)
{
    if (!viewer->expression && !viewer->lens.toward && !viewer->lens.output_count)
        return false;
    return !name || viewer->anyone || viewer->lens.toward == name ||
           (viewer->expression && strstr(viewer->expression, af_text(world, name)));
}

static void reconsider(af_world *world, af_name name)
{
    af_streams *streams = world->streams;
    if (name)
        touch(world, name, 0);
    for (uint32_t id = af_map_get(&streams->first_sight, name); id;
         id = af_sight_at(world, id)->next)
        retry(world, af_sight_at(world, id), 0);
    for (af_viewer *viewer = streams->all; viewer; viewer = viewer->next) {
        if (viewer->closed || viewer->reconsidered > RECONSIDERED_MAX ||
            !is_concerned(world, viewer, name))
            continue;
        viewer->reconsidered++;
        AF_EACH (id, &viewer->sights) {
            af_sight_queue(world, *id);
            retry(world, af_sight_at(world, *id),
                  viewer->reconsidered > RECONSIDERED_MAX ? 0 : name);
        }
        world->job.budget -= (int64_t)viewer->sights.count / 4;
    }
}

void af_streams_drain(af_world *world)
{
    AF_EACH (entry, &world->touched.list) {
        if (entry->kind == AF_TOUCH_RECONSIDERED)
            reconsider(world, entry->name);
        else
            touch(world, entry->name, entry->subject);
    }
    af_touched_clear(world);
}

uint32_t af_streams_holding(const af_world *world, af_name name)
{
    uint32_t holders = af_touched_holding(world, name);
    for (const af_viewer *viewer = world->streams ? world->streams->all : NULL; viewer;
         viewer = viewer->next) {
        holders += viewer->lens.toward == name;
        AF_EACH (id, &viewer->sights) {
            const af_sight *sight = af_sight_at(world, *id);
            holders += sight->name == name;
            if (sight->others)
                holders += af_map_get(&sight->others->holds, name) +
                           af_map_get(&sight->others->untried, name);
        }
    }
    return holders;
}
