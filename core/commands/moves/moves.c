#include "core/commands/moves/moves.h"

#include <string.h>

#include "core/commands/cast/carried_labels.h"
#include "core/commands/cast/parcel.h"
#include "core/commands/cast/spawning.h"
#include "core/commands/moves/arrival.h"
#include "core/commands/moves/copying.h"
#include "core/commands/moves/homes.h"
#include "core/rules/memory/ties.h"
#include "core/streams/recorders.h"
#include "core/world/cast.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/serials.h"

/* For a guest that no longer exists, the parcel is only its name, so that its home stops waiting.
 */
static bool depart(af_world *world, af_name who, const char *to_world, bool is_gone)
{
    if (!af_afford_packing(world, who))
        return false;
    af_absence *absence = af_absence_begin(world, who, ++world->header.moves, to_world);
    if (is_gone) {
        af_piece_append(&absence->parcel, af_text(world, who), strlen(af_text(world, who)));
        return true;
    }
    af_serial_issue(world, who);
    af_ties_take_along(world, who);
    af_labels_take_along(world, who);
    af_parcel_pack(world, who, &absence->parcel);
    af_cast_retire(world, who);
    return true;
}

bool af_move(af_world *world, const AfMove *event, af_error *error)
{
    af_name who = af_cast_find(world, event->who, AF_CHARACTER, error);
    if (!who)
        return af_within(error, "who");
    unsigned flags = af_guest_flags(world, who);
    if (flags & AF_GUEST_STAND_IN && !(flags & AF_GUEST_GONE))
        return af_fail_at(error, "who", AF_CODE_CONFLICT,
                          "\"%s\" is a copy, and cannot move; copy it again from \"%s\"",
                          event->who, af_nearest_home(world, who));
    if (flags & AF_GUEST_FROZEN && strcmp(af_nearest_home(world, who), event->to_world) != 0)
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "\"%s\" is visiting from \"%s\"; move it back there first", event->who,
                          af_nearest_home(world, who));
    if (af_is_away(world, who))
        return af_fail_at(error, "who", AF_CODE_CONFLICT, "another \"%s\" is still away in \"%s\"",
                          event->who, af_absence_at(world, who)->to_world);
    if (!depart(world, who, event->to_world, false))
        return false;
    if (flags &
        (AF_GUEST_GONE | AF_GUEST_COPY)) /* That note was of an earlier guest of this name. */
        af_book_remove(world, who, AF_NOTE_GUEST);
    AfStamp left = af_stamp_now(world, AF_STAMP_LEFT);
    if (!af_book_find(world, who, AF_NOTE_GUEST) &&
        af_passport_locate(world, who, left) ==
            AF_WAS_AWAY) /* That passport is a namesake's too. */
        af_book_remove(world, who, AF_NOTE_STAMP);
    af_passport_add(world, who, left);
    return true;
}

static bool send_home(af_world *world, af_name who, bool discards_copies)
{
    unsigned flags = af_guest_flags(world, who);
    flags |= discards_copies && flags & AF_GUEST_STAND_IN ? AF_GUEST_GONE : 0;
    if (!depart(world, who, af_nearest_home(world, who), flags & AF_GUEST_GONE))
        return false;
    af_guest_set_flags(world, who, flags | AF_GUEST_HOMEWARD);
    af_passport_add(world, who, af_stamp_now(world, AF_STAMP_LEFT));
    return true;
}

/* After a pause it goes on with those who are left. */
static bool evacuate(af_world *world, bool discards_copies)
{
    af_ids visitors = {0};
    af_visitors_gather(world, &visitors);
    af_sort_by_text(world, &visitors);
    bool ok = true;
    AF_EACH (who, &visitors)
        ok = ok && send_home(world, *who, discards_copies);
    free(visitors.items);
    return ok;
}

static void release(af_world *world, af_name who, const AfTransfer *request)
{
    bool is_visit = request->is_visit;
    const char *to_world = af_absence_at(world, who)->to_world;
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    af_serial_set_removed(world, af_serial_of_absent(world, who), false);
    if (!af_character_find(world, who))
        af_book_remove(world, who, AF_NOTE_SERIAL);
    if (af_guest_is_from(world, guest, to_world)) {
        af_book_remove(world, who, AF_NOTE_GUEST);
        af_book_remove(world, who, AF_NOTE_PASSAGE);
        af_book_remove(world, who, AF_NOTE_STAMP);
        return;
    }
    if (!is_visit && !guest)
        af_book_remove(world, who, AF_NOTE_STAMP);
    if (!is_visit && af_guest_goes_home(world, guest))
        af_guest_set_flags(world, who, AF_GUEST_GONE);
    af_name destination = af_name_intern(&world->names, to_world);
    af_book_put(world, (af_note){AF_NOTE_GONE, .is_visit = is_visit, .birth = request->birth,
                                 .gone = {.who = who, .to_world = destination}});
    af_name_release(&world->names, destination);
}

/* The nearest home has refused it, which means that that world is gone. */
static void pass_over_nearest_home(af_world *world, af_name who)
{
    const af_note *old = af_book_find(world, who, AF_NOTE_GUEST);
    af_note guest = {AF_NOTE_GUEST, .guest_flags = old->guest_flags & AF_GUEST_GONE,
                     .traveller.who = who, .serial = old->serial};
    memcpy(guest.traveller.homes, old->traveller.homes + 1, (AF_HOMES_MAX - 1) * sizeof(af_name));
    if (guest.traveller.homes[0])
        af_book_put(world, guest);
    else
        af_book_remove(world, who, AF_NOTE_GUEST);
}

static bool restore(af_world *world, af_name who, af_error *error)
{
    const af_buffer *parcel = &af_absence_at(world, who)->parcel;
    unsigned flags = af_guest_flags(world, who);
    if (!(flags & AF_GUEST_GONE)) {
        if (!af_afford_unpacking(world, parcel->size + af_reports_size(world, who)))
            return false;
        if (!af_parcel_unpack(world, (af_reader){parcel->bytes, parcel->size}, af_text(world, who),
                              false))
            return af_fail(error, AF_CODE_INVALID, "the character cannot be restored");
        af_ties_arrive(world, who);
        af_passport_add(world, who, af_stamp_now(world, AF_STAMP_ENTERED));
        af_recorders_note_arrival(world, who, false);
        af_reports_deliver(world, who, who);
    }
    if (flags & AF_GUEST_HOMEWARD)
        pass_over_nearest_home(world, who);
    return true;
}

static bool recall(af_world *world, const AfTransfer *request)
{
    af_name who = af_name_find(&world->names, request->recall);
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    return !af_is_due_home(world, guest) ||
           strcmp(af_nearest_home(world, who), request->from_world) != 0 ||
           send_home(world, who, false);
}

bool af_transfer(af_world *world, const AfTransfer *request, af_error *error)
{
    if (request->stage_case == AF_TRANSFER__STAGE_EVACUATE)
        return evacuate(world, request->discard);
    if (request->stage_case == AF_TRANSFER__STAGE_RECALL)
        return recall(world, request);
    if (request->stage_case == AF_TRANSFER__STAGE_ARRIVE) {
        af_arena arena = {0};
        bool ok = af_arrive(world, request, &arena, error);
        af_arena_free(&arena);
        return ok;
    }
    af_name who = af_map_get(&world->derived.absences_by_number, (uint32_t)request->release);
    if (!who)
        return true;                /* It has come back since, or was erased. */
    if (af_is_copy_key(world, who)) /* A refusal may be of a resend, so the copy stays out. */
        af_copy_release(world, who);
    else if (request->stage_case == AF_TRANSFER__STAGE_RELEASE)
        release(world, who, request);
    else if (!restore(world, who, error))
        return false;
    af_absence_end(world, who);
    return true;
}
