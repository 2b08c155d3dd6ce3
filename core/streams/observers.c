#include "core/streams/observers.h"

#include <assert.h>
#include <string.h>
#include <utlist.h>

#include "core/world/cast.h"
#include "core/world/groups.h"
#include "proto/wire/frame.h"

enum { CACHE_LINE_BYTES = 64 };

void af_observer_update_due(af_world *world, af_observer *observer)
{
    bool has_work = observer->starting || observer->stale ||
                    observer->queue_start < observer->queue.count ||
                    (observer->overhears && observer->skipped);
    bool due = observer->closed || (has_work && !observer->suspended && !observer->stream.ended);
    if (due && !observer->prev_due) {
        DL_APPEND2(world->streams->due, observer, prev_due, next_due);
    } else if (!due && observer->prev_due) {
        DL_DELETE2(world->streams->due, observer, prev_due, next_due);
        observer->prev_due = NULL;
    }
}

/* The look comes after the request's other events, by when all this has arrived. */
static void fetch_for_look(const af_interest *interest)
{
    const af_observer *observer = interest->observer;
    for (size_t at = 0; at < sizeof *observer; at += CACHE_LINE_BYTES)
        af_prefetch((const char *)observer + at);
    af_prefetch((const char *)(interest + 1) - 1);
    af_prefetch(&interest->sample.mood);
    af_map_prefetch(&observer->scope, interest->name);
    af_prefetch(observer->stream.outbox.bytes);
    af_prefetch(observer->stream.owner);
}

static void enqueue(af_world *world, uint32_t id)
{
    af_interest *interest = af_interest_at(world, id);
    if (interest->queued)
        return;
    interest->queued = true;
    fetch_for_look(interest);
    AF_PUSH(&interest->observer->queue) = id;
    af_observer_update_due(world, interest->observer);
}

void af_interest_queue(af_world *world, uint32_t id)
{
    af_interest_at(world, id)->moved = true;
    enqueue(world, id);
}

bool af_set_covers(const af_world *world, const af_map *set, af_name name)
{
    if (!set->count || !af_character_find(world, name))
        return false;
    if (af_map_get(set, name))
        return true;
    AF_EACH_MEMBERSHIP (membership, world, name)
        if (af_map_get(set, membership->group))
            return true;
    return false;
}

bool af_observer_covers(const af_world *world, const af_observer *observer, af_name name)
{
    return observer->whole_world ? af_character_find(world, name) != NULL
                                 : af_set_covers(world, &observer->scope, name);
}

uint32_t af_observer_next(af_world *world, af_observer *observer)
{
    af_ids *queue = &observer->queue;
    if (observer->queue_start == queue->count || (observer->starting && !observer->initial_left) ||
        !af_afford_characters(world, 1))
        return 0;
    uint32_t id = queue->items[observer->queue_start++];
    if (2 * observer->queue_start >= queue->count) {
        queue->count -= observer->queue_start;
        memmove(queue->items, queue->items + observer->queue_start, queue->count * sizeof id);
        observer->queue_start = 0;
    }
    observer->reconsidered = 0;
    af_interest *interest = af_interest_at(world, id);
    assert(interest->queued && interest->observer == observer);
    /* A character that has gone may have been in a group of the context. */
    observer->stale |= interest->moved && !observer->starting && observer->context.count &&
                       (af_set_covers(world, &observer->context, interest->name) ||
                        !af_observer_covers(world, observer, interest->name));
    observer->initial_left -= observer->starting;
    interest->queued = interest->moved = false;
    return id;
}

bool af_observer_end_turn(af_world *world, af_observer *observer)
{
    if (observer->stale && (!observer->expression || observer->per_character)) {
        AF_EACH (id, &observer->interests)
            if (af_observer_covers(world, observer, af_interest_at(world, *id)->name))
                enqueue(world, *id);
        world->job.budget -= (int64_t)observer->interests.count / 8;
        observer->stale = false;
    }
    bool completes = observer->starting && !observer->initial_left;
    observer->starting &= !completes;
    return completes;
}

void af_observer_post(af_world *world, af_observer *observer, AfReply *reply)
{
    assert(!observer->closed);
    reply->id = observer->id;
    if (reply->kind_case == AF_REPLY__KIND_UPDATE)
        reply->update->starts_over = observer->stream.starts_over;
    else if (reply->kind_case == AF_REPLY__KIND_FIRED)
        reply->fired->starts_over = observer->stream.starts_over;
    else if (reply->kind_case == AF_REPLY__KIND_OVERHEARD)
        reply->overheard->starts_over = observer->stream.starts_over;
    observer->stream.starts_over = false;
    af_frame_append(&observer->stream.outbox, &reply->base);
    /* Events and tellings cannot be read again later, so they gather while the reader is slow. */
    bool gathers = observer->records || observer->overhears;
    if (!observer->prev_ready && !(gathers && observer->suspended))
        DL_APPEND2(world->streams->ready, observer, prev_ready, next_ready);
    observer->suspended = true;
}

void af_others_set(af_world *world, af_map *set, af_name name, uint32_t value)
{
    bool is_in = value, was_in = name && af_map_set(set, name, value);
    if (is_in && !was_in)
        af_name_hold(&world->names, name);
    else if (was_in && !is_in)
        af_name_release(&world->names, name);
}

static void release_set(af_world *world, const af_map *set)
{
    af_ids held = {0};
    af_map_keys(set, &held);
    af_names_release(&world->names, &held);
}

static void free_others(af_world *world, af_others *others)
{
    if (!others)
        return;
    release_set(world, &others->holds);
    release_set(world, &others->untried);
    af_map_free(&others->holds);
    af_map_free(&others->untried);
    free(others->pairs.items);
    free(others->restless.items);
    free(others);
}

void af_interest_drop_others(af_world *world, af_interest *interest)
{
    free_others(world, interest->others);
    interest->others = NULL;
}

void af_interest_add(af_world *world, af_observer *observer, af_name name)
{
    af_streams *streams = world->streams;
    uint32_t id = af_table_add(&streams->interests),
             next = af_map_set(&streams->first_interest, name, id);
    *af_interest_at(world, id) = (af_interest){observer,
                                               af_name_hold(&world->names, name),
                                               next,
                                               0,
                                               observer->interests.count,
                                               .of_group = af_is_group(world, name),
                                               .due_ms = AF_NEVER};
    streams->group_interests += af_interest_at(world, id)->of_group;
    AF_PUSH(&observer->interests) = id;
    if (next)
        af_interest_at(world, next)->previous = id;
    if (af_character_find(world, name))
        af_interest_queue(world, id);
}

void af_interest_set_due(af_world *world, uint32_t id, int64_t due_ms)
{
    af_interest *interest = af_interest_at(world, id);
    if (due_ms != interest->due_ms) /* Most often it is the mood's next step, as it was. */
        af_heap_set(&world->streams->schedule, id, due_ms, 0);
    interest->due_ms = due_ms;
}

void af_interest_remove(af_world *world, uint32_t id)
{
    af_streams *streams = world->streams;
    af_interest interest = *af_interest_at(world, id);
    if (interest.previous)
        af_interest_at(world, interest.previous)->next = interest.next;
    else
        af_map_set(&streams->first_interest, interest.name, interest.next);
    if (interest.next)
        af_interest_at(world, interest.next)->previous = interest.previous;
    streams->group_interests -= interest.of_group;
    af_ids *own = &interest.observer->interests;
    assert(own->items[interest.place] == id);
    uint32_t last = own->items[interest.place] = own->items[--own->count];
    af_interest_at(world, last)->place = interest.place;
    af_interest_set_due(world, id, AF_NEVER);
    af_table_drop(&streams->interests, id);
    free_others(world, interest.others);
    af_name_release(&world->names, interest.name);
}

static void add_interest_once(af_world *world, af_observer *observer, af_name name)
{
    /* While an observer is being opened, its interest of a name is the newest. */
    uint32_t newest = af_map_get(&world->streams->first_interest, name);
    if (!af_table_has(&world->streams->interests, newest) ||
        af_interest_at(world, newest)->observer != observer)
        af_interest_add(world, observer, name);
}

static void add_interests(af_world *world, af_observer *observer, const af_ids *names, af_map *set)
{
    AF_EACH (name, names) {
        af_map_set(set, *name, 1);
        add_interest_once(world, observer, *name);
        for (size_t at = 0; af_is_group(world, *name) && at < af_group_size(world, *name); at++)
            if (af_character_find(world, af_group_member(world, *name, at)))
                add_interest_once(world, observer, af_group_member(world, *name, at));
    }
}

bool af_observer_read_scope(af_world *world, char *const *who, size_t count, af_error *error)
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

static size_t count_members(const af_world *world, const af_ids *names)
{
    size_t count = 0;
    AF_EACH (name, names)
        count += af_is_group(world, *name) ? af_group_size(world, *name) : 1;
    return count;
}

af_observer *af_observer_open(af_world *world, uint64_t id, bool whole_world, const af_ids *context,
                              af_error *error)
{
    size_t size =
        count_members(world, context) +
        (whole_world ? world->characters.count : count_members(world, &world->job.targets));
    if (!af_memory_cap_check(world, 2 * size * sizeof(af_interest), error) ||
        !af_afford(world, (int64_t)size))
        return NULL;
    if (!world->streams) {
        world->streams = af_alloc(sizeof *world->streams);
        world->touched.watched = &world->streams->first_interest;
        world->streams->interests =
            (af_table){.item_size = sizeof(af_interest), .page_shift = AF_PAGE_SHIFT_MAX};
    }
    af_observer *observer = af_alloc(sizeof *observer);
    observer->id = id;
    observer->whole_world = whole_world;
    DL_APPEND(world->streams->all, observer);
    if (whole_world) {
        DL_APPEND2(world->streams->whole, observer, prev_whole, next_whole);
        AF_EACH_ID (name, &world->characters)
            af_interest_add(world, observer, name);
    }
    add_interests(world, observer, &world->job.targets, &observer->scope);
    add_interests(world, observer, context, &observer->context);
    observer->starting = true;
    observer->initial_left = observer->queue.count;
    af_observer_update_due(world, observer);
    return observer;
}

void af_observer_free(af_world *world, af_observer *observer)
{
    af_streams *streams = world->streams;
    DL_DELETE(streams->all, observer);
    streams->recorders -= observer->records;
    if (observer->whole_world)
        DL_DELETE2(streams->whole, observer, prev_whole, next_whole);
    if (observer->prev_due)
        DL_DELETE2(streams->due, observer, prev_due, next_due);
    if (observer->overhears) {
        DL_DELETE2(streams->overhearers, observer, prev_overhearer, next_overhearer);
        release_set(world, &observer->scope);
    }
    if (observer->words) {
        af_table_free(&observer->words->table);
        af_map_free(&observer->words->by_hash);
        free(observer->words);
    }
    AF_EACH (id, &observer->interests)
        free_others(world, af_interest_at(world, *id)->others);
    af_name_release(&world->names, observer->options.toward);
    release_set(world, &observer->toward_each);
    af_map_free(&observer->toward_each);
    af_map_free(&observer->scope);
    af_map_free(&observer->context);
    af_buffer_free(&observer->stream.outbox);
    af_arena_free(&observer->texts);
    free(observer->interests.items);
    free(observer->queue.items);
    free((void *)observer->touching.items);
    free(observer);
}
