#include "core/past/succession/settling.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/cast/spawning.h"
#include "core/commands/moves/copying.h"
#include "core/rules/memory/ties.h"
#include "core/world/absences.h"
#include "core/world/groups.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/serials.h"

enum { REPORTED_MAX = 100 };

/* Not the mere name of a guest that has ended. */
static bool is_in_parcel(const af_world *world, af_name who)
{
    return af_is_away(world, who) && !(af_guest_flags(world, who) & AF_GUEST_GONE);
}

void af_settle_wake(af_world *world, af_name who)
{
    const af_buffer *parcel = &af_absence_at(world, who)->parcel;
    if (is_in_parcel(world, who) && !af_character_find(world, who) && !af_is_group(world, who) &&
        af_parcel_unpack(world, (af_reader){parcel->bytes, parcel->size}, af_text(world, who),
                         false)) {
        af_ties_arrive(world, who);
        af_passport_add(world, who, af_stamp_now(world, AF_STAMP_ENTERED));
        af_reports_deliver(world, who, who);
    }
    af_absence_end(world, who);
}

void af_settle_take_out(af_world *world, af_name who)
{
    af_name_hold(&world->names, who);
    af_book_remove(world, who, AF_NOTE_SERIAL); /* Or it would count as removed. */
    if (af_is_away(world, who))
        af_absence_end(world, who);
    if (af_character_find(world, who))
        af_cast_retire(world, who);
    af_copies_forget(world, who);
    af_book_move(world, who, 0);
    af_name_release(&world->names, who);
}

static bool is_personal(const af_world *world, af_name owner, const af_note *note,
                        const void *context)
{
    (void)world, (void)owner, (void)context;
    return af_book_place_of(note->kind) == AF_BOOK_PERSONAL;
}

static bool is_absent(const af_world *world, af_name who, const void *context)
{
    (void)context;
    return af_is_away(world, who);
}

void af_settle_copies(af_world *world, bool keeps_reports)
{
    AF_EACH_ID (key, &world->absences)
        if (af_is_copy_key(world, key) && (!keeps_reports || *af_absence_at(world, key)->to_world))
            af_absence_end(world, key);
}

void af_settle_apart(af_world *world)
{
    af_ids absent = af_settle_select(world, is_absent, NULL);
    AF_EACH (who, &absent)
        af_settle_wake(world, *who);
    af_names_release(&world->names, &absent);
    af_serials_forget_all(world);
    af_settle_copies(world, false);
    AF_EACH_ID (owner, &world->notes)
        af_notes_remove(world, owner, is_personal, NULL);
}

af_ids af_settle_select(af_world *world, af_settle_test *test, const void *context)
{
    af_ids found = {0};
    AF_EACH_ID (who, &world->characters)
        if (test(world, who, context))
            AF_PUSH(&found) = who;
    AF_EACH_ID (who, &world->absences)
        if (!af_character_find(world, who) && !af_is_copy_key(world, who) &&
            test(world, who, context))
            AF_PUSH(&found) = who;
    af_names_hold(&world->names, found.items, found.count);
    af_sort_by_text(world, &found);
    return found;
}

uint64_t af_settle_serial(const af_world *world, af_name who)
{
    return af_character_find(world, who) || is_in_parcel(world, who)
               ? af_serial_foreseen(world, who)
               : 0;
}

void af_settle_report(char ***names, size_t *count, const char *name, af_arena *arena)
{
    if (!*names)
        AF_NEW_ARRAY(arena, *names, REPORTED_MAX + 1);
    size_t place = *count;
    while (place && strcmp((*names)[place - 1], name) > 0)
        place--;
    if (place == REPORTED_MAX || (place && strcmp((*names)[place - 1], name) == 0))
        return;
    memmove(*names + place + 1, *names + place, (*count - place) * sizeof **names);
    (*names)[place] = af_arena_text(arena, name);
    *count += *count < REPORTED_MAX;
}
