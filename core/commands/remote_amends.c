#include "core/commands/remote_amends.h"

#include <string.h>

#include "core/commands/events/events.h"
#include "core/commands/identity/identity.h"
#include "core/commands/identity/name_change.h"
#include "core/commands/identity/parcel_revision.h"
#include "core/commands/identity/remains.h"
#include "core/commands/moves/arrival.h"
#include "core/world/absences.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/past_guests.h"
#include "proto/wire/requests.h"

static bool is_origin(const af_world *world, const AfTransfer *request)
{
    return strcmp(world->name, request->from_world) == 0;
}

static bool erases_all(const af_world *world, const AfTransfer *request)
{
    return request->amends->permitted &&
           (request->amends->whole || af_is_made_from(world, request->from_world));
}

static bool has_erase(const AfAmends *amends)
{
    return af_events_have(amends->events, amends->n_events, AF_EVENT__KIND_ERASE);
}

/* With no name, the world as a whole. In doubt, an erase is applied again. */
static bool has_taken(const af_world *world, af_name who, const AfAmends *amends)
{
    return amends->applied &&
           af_passport_has_taken(world, who, amends->applied, !has_erase(amends));
}

static bool owes_whole_erase(const af_world *world, const AfTransfer *request)
{
    return has_erase(request->amends) && erases_all(world, request) &&
           !has_taken(world, 0, request->amends);
}

/* Where it was when the origin applied that event. */
static af_whereabouts locate(const af_world *world, af_name who, const AfAmends *amends,
                             size_t event)
{
    if (!amends->applied || event >= amends->n_indexes)
        return AF_WAS_AWAY;
    AfStamp when = *amends->applied;
    when.point += amends->indexes[event];
    return af_passport_locate(world, who, when);
}

/* One who first came to the origin after an erase may have brought the name from an instance. */
static bool has_missed(const af_world *world, af_name who, const AfAmends *amends, size_t event)
{
    af_whereabouts was = locate(world, who, amends, event);
    const AfEvent *missed = amends->events[event];
    return was == AF_WAS_AWAY ||
           (was == AF_HAD_NOT_COME && missed->kind_case == AF_EVENT__KIND_ERASE &&
            !af_name_is(&world->names, who, missed->erase));
}

static bool has_missed_any(const af_world *world, af_name who, const AfAmends *amends)
{
    bool missed = false;
    for (size_t i = 0; !missed && i < amends->n_events; i++)
        missed = has_missed(world, who, amends, i);
    return missed && !has_taken(world, who, amends);
}

/* All who have entered this world and are still here, or have left and are not yet released. */
static void gather_travelled(const af_world *world, af_ids *travellers)
{
    af_notes stamps = af_book_list(world, AF_NOTE_STAMP);
    AfStamp now = af_stamp_now(world, AF_STAMP_ENTERED);
    AF_EACH (stamp, &stamps)
        if (af_character_find(world, stamp->stamp.who) &&
            af_passport_locate(world, stamp->stamp.who, now) == AF_WAS_THERE)
            AF_PUSH(travellers) = stamp->stamp.who;
    AF_EACH_ID (who, &world->absences)
        AF_PUSH(travellers) = who;
    free(stamps.items);
}

/* The keys of copies that have reported. A report may have crossed with the amends. */
static void gather_reported(const af_world *world, af_ids *travellers)
{
    af_notes copies = af_copies_of(world, 0);
    AF_EACH (copy, &copies)
        if (!copy->is_discarded && !af_copy_is_out(world, copy))
            AF_PUSH(travellers) = copy->copy.key;
    free(copies.items);
}

/* Those whom the amends may concern. True if one who has missed them has gone on from here. */
static bool gather(const af_world *world, const AfTransfer *request, af_ids *travellers)
{
    bool onward = false;
    af_notes guests = af_book_list(world, AF_NOTE_GUEST);
    AF_EACH (guest, &guests) {
        af_name who = guest->traveller.who;
        if (!af_guest_is_from(world, guest, request->from_world))
            continue;
        bool is_here = af_character_find(world, who);
        onward |= !is_here && has_missed_any(world, who, request->amends);
        if (!(guest->guest_flags & AF_GUEST_GONE) && (is_here || af_is_away(world, who)))
            AF_PUSH(travellers) = who;
    }
    free(guests.items);
    if (is_origin(world, request) || (has_erase(request->amends) && erases_all(world, request)))
        gather_travelled(world, travellers);
    if (is_origin(world, request))
        gather_reported(world, travellers);
    af_ids_dedupe(travellers);
    af_sort_by_text(world, travellers);
    return onward;
}

/* Whether the event has erased one who was visiting from here. */
static bool ends_visit(const af_world *world, const AfAmends *amends, const AfEvent *event)
{
    af_name who =
        event->kind_case == AF_EVENT__KIND_ERASE ? af_name_find(&world->names, event->erase) : 0;
    return who && af_is_expected(world, who) &&
           af_passport_left_by(world, who, amends->erased, amends->n_erased);
}

/* Whether it erases a name that the origin's travellers may have left behind here. */
static bool finds_leftovers(const af_world *world, const AfTransfer *request, const AfEvent *event)
{
    return event->kind_case == AF_EVENT__KIND_ERASE &&
           af_has_had_guests_from(world, request->from_world) &&
           (af_is_stored(world, event->erase) || af_tickets_mention(world, event->erase));
}

/* Whether it erases a name that only this world's history may have, in the parcels of the origin's
 * travellers. */
static bool concerns_history(const af_world *world, const AfTransfer *request, const AfEvent *event)
{
    return event->kind_case == AF_EVENT__KIND_ERASE &&
           af_has_had_guests_from(world, request->from_world) &&
           !af_text_stays(world, event->erase);
}

/* One who is away may yet wake here, so its passport decides. */
static bool is_past_guest(const af_world *world, const AfTransfer *request, const char *text)
{
    af_name who = af_name_find(&world->names, text);
    return af_was_guest_from(world, who, request->from_world) && !af_is_away(world, who);
}

/* An instance that the token is not for, or a world that cannot say whether it is an instance. */
static bool is_unreached(const af_world *world, const AfTransfer *request)
{
    const AfAmends *amends = request->amends;
    bool is_owed = !erases_all(world, request) && !is_origin(world, request) &&
                   (af_is_made_from(world, request->from_world) ||
                    (amends->of_old && af_world_lacks_lineage(world)));
    for (size_t i = 0; is_owed && i < amends->n_events; i++)
        if (amends->events[i]->kind_case == AF_EVENT__KIND_ERASE &&
            af_is_stored(world, amends->events[i]->erase))
            return true;
    return false;
}

static AfErased *answer(const af_world *world, bool unreached, AfReply *reply, af_arena *arena)
{
    reply->kind_case = AF_REPLY__KIND_PUBLISHED;
    reply->published = AF_NEW(arena, published);
    reply->birth = (uint32_t)world->header.created_wall_ms;
    AfErased *erased = reply->published->erased = af_erased_message(world, arena);
    erased->worlds_unreached = unreached;
    return erased;
}

/* Those who are in the origin, and would wake here from their frozen copies if it crashed. That may
 * undo all else that happened there, but not an erase. */
static af_ids copies_for(const af_world *world, const AfTransfer *request)
{
    af_ids copies = {0};
    if (!has_erase(request->amends))
        return copies;
    AF_EACH_ID (who, &world->absences)
        if (strcmp(af_absence_at(world, who)->to_world, request->from_world) == 0 &&
            !has_taken(world, who, request->amends))
            AF_PUSH(&copies) = who;
    af_sort_by_text(world, &copies);
    return copies;
}

bool af_remote_amends_matter(af_world *world, const AfTransfer *request, AfReply *reply,
                             af_arena *arena)
{
    const AfAmends *amends = request->amends;
    af_ids travellers = {0};
    reply->onward = gather(world, request, &travellers);
    bool heeds = owes_whole_erase(world, request);
    AF_EACH (who, &travellers)
        heeds = heeds || has_missed_any(world, *who, amends);
    for (size_t i = 0; i < amends->n_events; i++)
        heeds = heeds || ends_visit(world, amends, amends->events[i]) ||
                finds_leftovers(world, request, amends->events[i]) ||
                concerns_history(world, request, amends->events[i]);
    af_ids copies = copies_for(world, request);
    heeds = heeds || copies.count;
    free(copies.items);
    free(travellers.items);
    world->job.found = (af_found){0};
    answer(world, is_unreached(world, request), reply, arena);
    return heeds;
}

/* True if it changed someone who has left. */
static bool amend_travellers(af_world *world, const af_ids *travellers, const AfEvent *event)
{
    const af_amendment *amendment = af_event_amendment(event);
    if (!amendment)
        return false;
    af_ids present = {0};
    bool changed = false;
    AF_EACH (traveller, travellers) {
        bool has_reported = af_is_copy_key(world, *traveller) && !af_is_away(world, *traveller);
        af_name who = has_reported ? af_copy_original(world, *traveller) : *traveller;
        if (af_character_find(world, who))
            AF_PUSH(&present) = who;
        else if (af_is_away(world, who))
            changed |= af_absence_revise(world, who, amendment->name(event), amendment->apply_among,
                                         event);
    }
    if (present.count)
        amendment->apply_among(world, &present, event);
    free(present.items);
    return changed;
}

static bool is_among(const af_world *world, const af_ids *travellers, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    AF_EACH (who, travellers)
        if (*who == name)
            return true;
    return false;
}

static bool erase_from_copies(af_world *world, const AfTransfer *request, const AfEvent *event)
{
    af_ids copies = copies_for(world, request);
    bool changed = amend_travellers(world, &copies, event);
    free(copies.items);
    return changed;
}

/* An instance takes an erase for all who are in it, but other amends only for the origin's own. */
static bool is_concerned(const af_world *world, af_name who, const AfTransfer *request,
                         const AfEvent *event)
{
    return event->kind_case == AF_EVENT__KIND_ERASE || is_origin(world, request) ||
           af_guest_is_from(world, af_book_find(world, who, AF_NOTE_GUEST), request->from_world);
}

/* False if an erase was refused. */
static bool apply_event(af_world *world, const AfTransfer *request, size_t index, AfReply *reply,
                        af_arena *arena)
{
    const AfAmends *amends = request->amends;
    const AfEvent *event = amends->events[index];
    af_ids travellers = {0}, missed = {0};
    af_map spared = {0};
    if (ends_visit(world, amends, event)) {
        world->job.found.characters += af_is_away(world, af_name_find(&world->names, event->erase));
        af_stop_waiting(world, event->erase, request->from_world, 0);
    }
    reply->onward |= gather(world, request, &travellers);
    AF_EACH (who, &travellers) {
        if (has_taken(world, *who, amends) || !has_missed(world, *who, amends, index))
            af_map_set(&spared, *who, 1);
        else if (is_concerned(world, *who, request, event))
            AF_PUSH(&missed) = *who;
    }
    bool ok = true, is_erased = false;
    if (event->kind_case == AF_EVENT__KIND_ERASE &&
        (owes_whole_erase(world, request) || is_among(world, &missed, event->erase) ||
         is_past_guest(world, request, event->erase))) {
        uint64_t parcels = world->job.found.parcels;
        world->job.spared = &spared;
        is_erased = ok = af_erase(world, event->erase, &(af_error){0});
        world->job.spared = NULL;
        reply->unsettled |= world->job.found.parcels > parcels;
    } else {
        reply->unsettled |= amend_travellers(world, &missed, event);
        if (finds_leftovers(world, request, event))
            af_change_name_among(world, &(af_ids){0}, event->erase, NULL);
    }
    if (event->kind_case == AF_EVENT__KIND_ERASE)
        reply->unsettled |= erase_from_copies(world, request, event);
    if (is_erased || concerns_history(world, request, event))
        af_erasure_note(world, event->erase, index, reply, arena);
    af_map_free(&spared);
    free(missed.items);
    free(travellers.items);
    return ok;
}

static void note_taken(af_world *world, const AfTransfer *request)
{
    af_ids travellers = {0};
    gather(world, request, &travellers);
    AF_EACH (who, &travellers)
        if (has_missed_any(world, *who, request->amends))
            af_passport_add(world, *who, *request->amends->applied);
    af_ids copies = copies_for(world, request);
    AF_EACH (who, &copies)
        af_passport_add(world, *who, *request->amends->applied);
    if (owes_whole_erase(world, request))
        af_passport_add(world, 0, *request->amends->applied);
    free(copies.items);
    free(travellers.items);
}

bool af_remote_amends_apply(af_world *world, const AfTransfer *request, AfReply *reply,
                            af_arena *arena)
{
    const AfAmends *amends = request->amends;
    if (!af_afford_searches(world, amends->n_events))
        return false;
    int64_t budget = world->job.budget;
    world->job.budget = AF_UNLIMITED;
    bool unreached = false;
    for (size_t i = 0; i < amends->n_events; i++) {
        AF_FOLLOW_BEGIN(world, .remote = amends->events[i]);
        unreached |= !apply_event(world, request, i, reply, arena);
        af_follow_end(world, true);
    }
    if (amends->applied && !unreached)
        note_taken(world, request);
    world->job.budget = budget;
    world->job.notices.count = 0;
    answer(world, unreached || is_unreached(world, request), reply, arena);
    return true;
}
