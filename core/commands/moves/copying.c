#include "core/commands/moves/copying.h"

#include "core/commands/cast/carried_labels.h"
#include "core/commands/cast/parcel.h"
#include "core/commands/moves/homes.h"
#include "core/rules/memory/ties.h"
#include "core/streams/recorders.h"
#include "core/world/absences.h"
#include "core/world/cast.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/serials.h"

static af_buffer *parcel_under(af_world *world, af_name key, const char *to_world)
{
    return &af_absence_begin(world, key, ++world->header.moves, to_world)->parcel;
}

bool af_copy_event(af_world *world, const AfCopy *event, af_error *error)
{
    af_name who = af_cast_find(world, event->who, AF_CHARACTER, error);
    if (!who)
        return af_within(error, "who");
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    if (af_guest_goes_home(world, guest) && !(guest->guest_flags & AF_GUEST_GONE))
        return af_fail_at(error, "who", AF_CODE_CONFLICT,
                          "\"%s\" has come from \"%s\", and can be copied only at home", event->who,
                          af_nearest_home(world, who));
    if (!af_name_check("to_world", event->to_world, true, error) || !af_afford_packing(world, who))
        return false;
    af_serial_issue(world, who); /* So that a rewind knows whose the reports are. */
    af_name key = af_copies_add(world, who, event->to_world, event->discard);
    af_ties_take_along(world, who);
    af_labels_take_along(world, who);
    af_parcel_pack(world, who, parcel_under(world, key, event->to_world));
    af_ties_arrive(world, who); /* It stays, so it needs no notes of its own. */
    af_labels_arrive(world, who);
    return true;
}

static void deliver(af_world *world, af_note copy, af_name who, af_reader report)
{
    if (af_parcel_bequeath(world, report, who, copy.at_ms))
        af_recorders_note_report(world);
    af_copy_close(world, copy);
}

/* False if it has reported before, or is nothing to this world. */
static bool find_sender(const af_world *world, const AfTransfer *request, af_note *sender)
{
    af_notes copies = af_copies_of(world, 0);
    bool found = false;
    for (size_t i = 0; !found && i < copies.count; i++) {
        *sender = copies.items[i];
        found = af_name_is(&world->names, sender->copy.to_world, request->from_world) &&
                af_passport_left_by(world, sender->copy.key, request->stamps, request->n_stamps);
    }
    free(copies.items);
    return found && !af_copy_waits(world, sender);
}

static bool is_wanted(const af_note *copy, const AfTransfer *request)
{
    return !copy->is_discarded &&
           !af_parcel_is_only_a_name((af_reader){request->arrive.data, request->arrive.len});
}

af_name af_report_recipient(const af_world *world, const AfTransfer *request)
{
    af_note copy;
    return find_sender(world, request, &copy) && is_wanted(&copy, request) &&
                   af_character_find(world, copy.copy.who)
               ? copy.copy.who
               : 0;
}

bool af_report_arrive(af_world *world, const AfTransfer *request)
{
    af_reader report = {request->arrive.data, request->arrive.len};
    af_note copy;
    if (!find_sender(world, request, &copy))
        return true;
    if (!af_afford_unpacking(world, report.size))
        return false;
    af_name who = copy.copy.who, key = copy.copy.key;
    bool counts = is_wanted(&copy, request);
    af_passport_take_over(world, key, request);
    if (counts && af_character_find(world, who)) {
        deliver(world, copy, who, report);
    } else if (counts && (af_is_away(world, who) || af_book_find(world, who, AF_NOTE_GONE))) {
        if (af_is_away(world, key)) /* It came back before it was released. */
            af_absence_end(world, key);
        af_buffer_append(parcel_under(world, key, AF_WAITS_HERE), report.bytes, report.size);
    } else {
        af_copy_close(world, copy);
    }
    return true;
}

static af_notes waiting_for(const af_world *world, af_name name)
{
    af_notes copies = name ? af_copies_of(world, name) : (af_notes){0};
    size_t kept = 0;
    AF_EACH (copy, &copies)
        if (af_copy_waits(world, copy))
            copies.items[kept++] = *copy;
    copies.count = kept;
    return copies;
}

size_t af_reports_size(const af_world *world, af_name name)
{
    af_notes copies = waiting_for(world, name);
    size_t size = 0;
    AF_EACH (copy, &copies)
        size += af_absence_at(world, copy->copy.key)->parcel.size;
    free(copies.items);
    return size;
}

void af_reports_deliver(af_world *world, af_name name, af_name who)
{
    af_notes copies = waiting_for(world, name);
    AF_EACH (copy, &copies) {
        const af_buffer *report = &af_absence_at(world, copy->copy.key)->parcel;
        deliver(world, *copy, who, (af_reader){report->bytes, report->size});
    }
    free(copies.items);
}
