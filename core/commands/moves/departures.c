#include "core/commands/moves/departures.h"

#include <string.h>
#include <xxhash.h>

#include "core/commands/moves/homes.h"
#include "core/world/absences.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/serials.h"
#include "proto/wire/check.h"
#include "proto/wire/requests.h"

#define PASSAGE_MASK ((UINT64_C(1) << 52) - 1) /* The destination keeps it in a double. */

static bool check_destination(const char *to_world, const char *world, af_error *error)
{
    return af_name_check("to_world", to_world, true, error) &&
           (strcmp(to_world, world) != 0 ||
            af_fail_at(error, "to_world", AF_CODE_INVALID, "to_world is this world; name another"));
}

bool af_admission_question(const AfEvent *event, const char *world, AfTransfer *question,
                           af_error *error)
{
    af_transfer__init(question);
    question->stage_case = AF_TRANSFER__STAGE_ADMIT;
    question->copy = event->kind_case == AF_EVENT__KIND_COPY;
    question->admit = question->copy ? event->copy->who : event->move->who;
    question->from_world = (char *)world;
    return af_check_message(question->copy ? &event->copy->base : &event->move->base, error) &&
           check_destination(*af_event_destination(event), world, error);
}

uint64_t af_sender_id(const char *world, int64_t created_wall_ms)
{
    return XXH3_64bits_withSeed(world, strlen(world), created_wall_ms);
}

bool af_world_has_visitors(const af_world *world)
{
    af_ids visitors = {0};
    af_visitors_gather(world, &visitors);
    free(visitors.items);
    return visitors.count;
}

void af_departure_describe(const af_world *world, const af_departure *departure, AfTransfer *stage,
                           af_arena *arena)
{
    const af_note *guest = af_book_find(world, departure->cursor, AF_NOTE_GUEST);
    bool goes_back = af_guest_is_from(world, guest, departure->to_world);
    uint64_t sender = af_sender_id(world->name, world->header.created_wall_ms);
    stage->stage_case = AF_TRANSFER__STAGE_ARRIVE;
    stage->passage = 1 + ((sender + departure->number) & PASSAGE_MASK);
    stage->homeward = guest && guest->guest_flags & AF_GUEST_HOMEWARD;
    stage->copy = af_is_copy_key(world, departure->cursor) ||
                  (stage->homeward && guest->guest_flags & AF_GUEST_STAND_IN);
    stage->frozen = world->definition->saved && !stage->homeward && !stage->copy;
    stage->from_world = world->name;
    stage->serial = af_serial_of_absent(world, departure->cursor);
    af_passport_copy(world, departure->cursor, arena, &stage->stamps, &stage->n_stamps);
    stage->homes = af_arena_alloc(arena, AF_HOMES_MAX * sizeof *stage->homes);
    if (!goes_back)
        af_homes_add(stage->homes, &stage->n_homes, world->name);
    if (!guest || (!goes_back && guest->guest_flags & AF_GUEST_COPY))
        return;
    bool is_beyond = !goes_back;
    for (size_t i = 0; i < AF_HOMES_MAX && guest->traveller.homes[i]; i++) {
        if (is_beyond)
            af_homes_add(stage->homes, &stage->n_homes, af_text(world, guest->traveller.homes[i]));
        is_beyond |= af_name_is(&world->names, guest->traveller.homes[i], departure->to_world);
    }
}

const char *af_departure_of_visitor(const af_world *world, const af_departure *departure)
{
    return af_guest_goes_home(world, af_book_find(world, departure->cursor, AF_NOTE_GUEST))
               ? af_text(world, departure->cursor)
               : NULL;
}

typedef struct {
    af_destination **all;
    size_t n_all;
} destinations;

static af_destination *find_or_add(destinations *list, const char *name, af_arena *arena)
{
    for (size_t i = list->n_all; i-- > 0;)
        if (strcmp(list->all[i]->world, name) == 0)
            return list->all[i];
    af_destination *added = af_arena_alloc(arena, sizeof *added);
    added->world = af_arena_text(arena, name);
    AF_APPEND(arena, list, all) = added;
    return added;
}

size_t af_world_destinations(const af_world *world, af_arena *arena, af_destination ***found)
{
    destinations list = {0};
    af_notes gone = af_book_list(world, AF_NOTE_GONE), copies = af_copies_of(world, 0);
    AF_EACH (note, &gone) {
        af_destination *to = find_or_add(&list, af_text(world, note->gone.to_world), arena);
        to->birth = !to->has_birth || to->birth == note->birth ? note->birth : 0;
        to->has_characters = to->has_birth = true;
    }
    AF_EACH_ID (who, &world->absences)
        if (!af_is_copy_key(world, who))
            find_or_add(&list, af_absence_at(world, who)->to_world, arena)->has_characters = true;
    AF_EACH (copy, &copies)
        if (af_copy_is_out(world, copy))
            find_or_add(&list, af_text(world, copy->copy.to_world), arena);
    free(copies.items);
    free(gone.items);
    *found = list.all;
    return list.n_all;
}

bool af_destination_is_not_enough(const af_destination *destination, const AfReply *answer)
{
    if (af_reply_code(answer) == AF_CODE_NOT_FOUND)
        return destination->has_characters;
    return answer->onward || (destination->has_birth && answer->birth != destination->birth);
}

bool af_world_next_departure(af_world *world, af_departure *departure)
{
    do /* A report that waits here goes nowhere. */
        departure->cursor = af_table_next(&world->absences, departure->cursor);
    while (departure->cursor && !*af_absence_at(world, departure->cursor)->to_world);
    if (!departure->cursor)
        return false;
    af_absence *absence = af_absence_at(world, departure->cursor);
    *departure = (af_departure){departure->cursor,
                                absence->number,
                                absence->to_world,
                                {absence->parcel.bytes, absence->parcel.size},
                                &absence->mark};
    return true;
}

void af_departures_keep_marks(af_world *next, af_world *old)
{
    AF_ARRAY(af_departure) all = {0};
    af_map places = {0};
    for (af_departure departure = {0}; af_world_next_departure(old, &departure);) {
        AF_PUSH(&all) = departure;
        af_map_set(&places, departure.number, all.count);
    }
    for (af_departure departure = {0}; af_world_next_departure(next, &departure);) {
        uint32_t place = af_map_get(&places, departure.number);
        *departure.mark = place && all.items ? *all.items[place - 1].mark : 0;
    }
    af_map_free(&places);
    free(all.items);
}
