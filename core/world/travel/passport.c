#include "core/world/travel/passport.h"

#include <string.h>

#include "core/world/travel/guests.h"

/* For each world. */
enum { CROSSINGS_MAX = 8, AMENDS_MAX = 32 };

AfStamp af_stamp_now(const af_world *world, af_stamp_kind kind)
{
    AfStamp stamp = AF_STAMP__INIT;
    stamp.world = world->name;
    stamp.birth = (uint32_t)world->header.created_wall_ms;
    stamp.point = world->header.position * AF_BATCH_MAX + world->job.event;
    stamp.kind = kind;
    return stamp;
}

static const af_notes *page_of(const af_world *world, af_name who)
{
    return af_notes_of(world, af_book_page(world, who));
}

/* Of the same world, and both amends or both crossings. */
static bool is_alike(const af_world *world, const af_note *note, const AfStamp *stamp)
{
    return note->kind == AF_NOTE_STAMP && note->birth == stamp->birth &&
           (note->stamp_kind == AF_STAMP_AMENDED) == (stamp->kind == AF_STAMP_AMENDED) &&
           af_name_is(&world->names, note->stamp.world, stamp->world);
}

static bool is_that_note(const af_world *world, af_name owner, const af_note *note,
                         const void *that)
{
    (void)world, (void)owner;
    return note == that;
}

void af_passport_add(af_world *world, af_name who, AfStamp stamp)
{
    af_name name = af_name_intern(&world->names, stamp.world);
    af_book_put(world,
                (af_note){AF_NOTE_STAMP, .stamp_kind = stamp.kind, .birth = stamp.birth,
                          .stamp = {.who = who, .world = name}, .point = (double)stamp.point});
    af_name_release(&world->names, name);
    const af_notes *page = page_of(world, who);
    const af_note *oldest = NULL;
    size_t count = 0;
    AF_EACH (note, page)
        if (is_alike(world, note, &stamp) && !count++)
            oldest = note;
    if (count > (stamp.kind == AF_STAMP_AMENDED ? AMENDS_MAX : CROSSINGS_MAX))
        af_notes_remove(world, af_book_page(world, who), is_that_note, oldest);
}

void af_passport_copy(const af_world *world, af_name who, af_arena *arena, AfStamp ***stamps,
                      size_t *count)
{
    const af_notes *page = page_of(world, who);
    struct {
        AfStamp **all;
        size_t n_all;
    } list = {*stamps, *count};
    AF_EACH (note, page) {
        if (note->kind != AF_NOTE_STAMP)
            continue;
        AfStamp *stamp = AF_NEW(arena, stamp);
        stamp->world = af_arena_text(arena, af_text(world, note->stamp.world));
        stamp->birth = note->birth;
        stamp->point = (uint64_t)note->point;
        stamp->kind = note->stamp_kind;
        AF_APPEND(arena, &list, all) = stamp;
    }
    *stamps = list.all;
    *count = list.n_all;
}

static bool is_of_this_world(const af_world *world, const AfStamp *stamp)
{
    return stamp->birth == (uint32_t)world->header.created_wall_ms &&
           strcmp(stamp->world, world->name) == 0;
}

void af_passport_take_over(af_world *world, af_name who, const AfTransfer *arrival)
{
    af_book_remove(world, who, AF_NOTE_STAMP);
    for (size_t i = 0; i < arrival->n_stamps; i++) {
        const AfStamp *stamp = arrival->stamps[i];
        if (is_of_this_world(world, stamp) ||
            af_guest_is_from(world, af_book_find(world, who, AF_NOTE_GUEST), stamp->world))
            af_passport_add(world, who, *stamp);
    }
}

void af_passport_admit(af_world *world, af_name who, const AfTransfer *arrival)
{
    af_passport_take_over(world, who, arrival);
    af_passport_add(world, who, af_stamp_now(world, AF_STAMP_ENTERED));
}

bool af_passport_is_for_namesake(const af_world *world, const AfTransfer *arrival)
{
    for (size_t i = arrival->n_stamps; i-- > 0;)
        if (arrival->stamps[i]->kind == AF_STAMP_LEFT &&
            strcmp(arrival->stamps[i]->world, world->name) == 0)
            return !is_of_this_world(world, arrival->stamps[i]);
    return false;
}

/* The last crossing up to that point, or else the first after it, or NULL. */
static const af_note *nearest_crossing(const af_world *world, af_name who, AfStamp when)
{
    const af_notes *page = page_of(world, who);
    const af_note *nearest = NULL;
    when.kind = AF_STAMP_LEFT;
    AF_EACH (note, page)
        if (is_alike(world, note, &when) && (!nearest || note->point <= (double)when.point))
            nearest = note;
    return nearest;
}

af_whereabouts af_passport_locate(const af_world *world, af_name who, AfStamp when)
{
    const af_note *crossing = nearest_crossing(world, who, when);
    if (!crossing)
        return AF_WAS_AWAY;
    if (crossing->point <= (double)when.point)
        return crossing->stamp_kind == AF_STAMP_LEFT ? AF_WAS_AWAY : AF_WAS_THERE;
    return crossing->stamp_kind == AF_STAMP_LEFT ? AF_WAS_THERE : AF_HAD_NOT_COME;
}

bool af_passport_left_by(const af_world *world, af_name who, AfStamp *const *stamps, size_t count)
{
    const af_note *last = nearest_crossing(world, who, af_stamp_now(world, AF_STAMP_LEFT));
    for (size_t i = 0; last && last->stamp_kind == AF_STAMP_LEFT && i < count; i++)
        if (is_alike(world, last, stamps[i]) && last->point == (double)stamps[i]->point)
            return true;
    return false;
}

bool af_passport_has_taken(const af_world *world, af_name who, const AfStamp *amends,
                           bool if_forgotten)
{
    const af_notes *page = page_of(world, who);
    size_t later = 0;
    AF_EACH (note, page) {
        if (!is_alike(world, note, amends))
            continue;
        if (note->point == (double)amends->point)
            return true;
        later += note->point > (double)amends->point;
    }
    return later == AMENDS_MAX && if_forgotten;
}
