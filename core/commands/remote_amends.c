#include "core/commands/remote_amends.h"

#include <string.h>

#include "core/commands/events.h"
#include "core/commands/identity.h"
#include "core/commands/name_change.h"
#include "core/commands/parcel_revision.h"
#include "core/world/absences.h"
#include "core/world/travel/guests.h"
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

static void add_if_present(const af_world *world, af_name who, af_ids *travellers)
{
    if (af_character_find(world, who) || af_is_away(world, who))
        AF_PUSH(travellers) = who;
}

/* In the origin, its frozen copies and, if it asks for that, all who have arrived there. True if
 * another has gone on from here. */
static bool gather(const af_world *world, const AfTransfer *request, af_ids *travellers)
{
    bool onward = false, is_own = is_origin(world, request);
    af_notes notes = af_book_list(world, is_own ? AF_NOTE_PASSAGE : AF_NOTE_GUEST);
    AF_EACH (note, &notes) {
        af_name who = note->traveller.who;
        if (is_own ? !request->amends->whole || af_is_away(world, who)
                   : !af_guest_is_from(world, note, request->from_world))
            continue;
        onward |= !is_own && !af_character_find(world, who);
        if (is_own || !(note->guest_flags & AF_GUEST_GONE))
            add_if_present(world, who, travellers);
    }
    for (af_name who = 0; is_own && (who = af_table_next(&world->absences, who));)
        AF_PUSH(travellers) = who;
    free(notes.items);
    af_sort_by_text(world, travellers);
    return onward;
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
            af_name_find(&world->names, amends->events[i]->erase))
            return true;
    return false;
}

static AfErased *answer(const af_world *world, bool unreached, AfReply *reply, af_arena *arena)
{
    reply->kind_case = AF_REPLY__KIND_PUBLISHED;
    reply->published = AF_NEW(arena, published);
    AfErased *erased = reply->published->erased = af_erased_message(world, arena);
    erased->worlds_unreached = unreached;
    return erased;
}

/* Those who are in the origin, and would wake here from their frozen copies if it crashed. */
static af_ids copies_for(const af_world *world, const AfTransfer *request)
{
    af_ids copies = {0};
    AF_EACH_ID (who, &world->absences)
        if (strcmp(af_absence_at(world, who)->to_world, request->from_world) == 0)
            AF_PUSH(&copies) = who;
    af_sort_by_text(world, &copies);
    return copies;
}

bool af_remote_amends_matter(af_world *world, const AfTransfer *request, AfReply *reply,
                             af_arena *arena)
{
    af_ids travellers = {0};
    reply->onward = gather(world, request, &travellers);
    free(travellers.items);
    world->job.found = (af_found){0};
    answer(world, is_unreached(world, request), reply, arena);
    af_ids copies = copies_for(world, request);
    free(copies.items);
    return travellers.count || ((copies.count || erases_all(world, request)) &&
                                af_events_have(request->amends->events, request->amends->n_events,
                                               AF_EVENT__KIND_ERASE));
}

/* True if it changed someone who has left. */
static bool amend_travellers(af_world *world, const af_ids *travellers, const AfEvent *event)
{
    const af_amendment *amendment = af_event_amendment(event);
    if (!amendment)
        return false;
    af_ids present = {0};
    bool changed = false;
    AF_EACH (who, travellers) {
        if (af_character_find(world, *who))
            AF_PUSH(&present) = *who;
        else if (af_is_away(world, *who))
            changed |= af_absence_revise(world, *who, amendment->name(event),
                                         amendment->apply_among, event);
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

/* All else that happened in an unsaved world may be undone by a crash, but an erase may not. */
static bool erase_from_copies(af_world *world, const AfTransfer *request, const AfEvent *event)
{
    af_ids copies = copies_for(world, request);
    if (is_among(world, &copies, event->erase)) {
        af_absence_end(world, af_name_find(&world->names, event->erase));
        world->job.found.characters++;
    }
    bool changed = amend_travellers(world, &copies, event);
    free(copies.items);
    return changed;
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
        const AfEvent *event = amends->events[i];
        af_ids travellers = {0};
        af_error error;
        uint64_t parcels = world->job.found.parcels;
        reply->onward |= gather(world, request, &travellers);
        if (event->kind_case == AF_EVENT__KIND_ERASE &&
            (erases_all(world, request) || is_among(world, &travellers, event->erase))) {
            unreached |= !af_erase(world, event->erase, &error);
            reply->unsettled |= world->job.found.parcels > parcels;
        } else {
            reply->unsettled |= amend_travellers(world, &travellers, event);
        }
        if (event->kind_case == AF_EVENT__KIND_ERASE)
            reply->unsettled |= erase_from_copies(world, request, event);
        free(travellers.items);
    }
    world->job.budget = budget;
    world->job.notices.count = 0;
    answer(world, unreached || is_unreached(world, request), reply, arena);
    return true;
}
