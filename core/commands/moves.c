#include "core/commands/moves.h"

#include <string.h>

#include "core/commands/departures.h"
#include "core/commands/identity.h"
#include "core/commands/parcel.h"
#include "core/commands/spawning.h"
#include "core/streams/streams.h"
#include "core/world/bonds.h"
#include "core/world/cast.h"
#include "core/world/former_members.h"
#include "core/world/groups.h"
#include "core/world/travel/guests.h"

enum { UNITS_PER_BOND = 32, BYTES_PER_UNIT = 16 };

static const char *nearest_home(const af_world *world, af_name who)
{
    return af_text(world, af_book_find(world, who, AF_NOTE_GUEST)->names[1]);
}

/* One that is gone sends only its name, so that its home stops waiting for it. */
static bool depart(af_world *world, af_name who, const char *to_world, bool is_gone)
{
    const af_bond_store *store = af_bonds_of(world, who);
    if (!af_afford(world, UNITS_PER_BOND *
                              (int64_t)(4 + (store ? store->near.count + store->far.count : 0))))
        return false;
    af_absence *absence = af_table_put(&world->absences, af_name_hold(&world->names, who));
    absence->number = ++world->header.moves;
    absence->to_world = af_copy_text(to_world);
    af_map_add(&world->derived.absences_by_number, (uint32_t)absence->number, who);
    if (is_gone) {
        af_piece_append(&absence->parcel, af_text(world, who), strlen(af_text(world, who)));
        return true;
    }
    af_parcel_pack(world, who, &absence->parcel);
    af_cast_retire(world, who);
    return true;
}

bool af_leave(af_world *world, const AfMove *event, af_error *error)
{
    af_name who = af_cast_find(world, event->who, AF_CHARACTER, error);
    if (!who)
        return af_within(error, "who");
    unsigned flags = af_guest_flags(world, who);
    if (flags & AF_GUEST_FROZEN && strcmp(nearest_home(world, who), event->to_world) != 0)
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "\"%s\" is visiting from \"%s\"; move it back there first", event->who,
                          nearest_home(world, who));
    if (af_is_away(world, who))
        return af_fail_at(error, "who", AF_CODE_CONFLICT, "another \"%s\" is still away in \"%s\"",
                          event->who, af_absence_at(world, who)->to_world);
    if (!depart(world, who, event->to_world, false))
        return false;
    if (flags & (AF_GUEST_GONE | AF_GUEST_COPY)) /* That was another's way home. */
        af_book_remove(world, who, AF_NOTE_GUEST);
    return true;
}

static bool is_to_go_home(const af_world *world, const af_note *guest)
{
    return af_guest_goes_home(world, guest) && !af_is_away(world, guest->names[0]) &&
           (guest->flag & AF_GUEST_GONE || af_character_find(world, guest->names[0]));
}

static void gather_visitors(const af_world *world, af_ids *visitors)
{
    af_notes guests = af_book_list(world, AF_NOTE_GUEST);
    AF_EACH (guest, &guests)
        if (is_to_go_home(world, guest))
            AF_PUSH(visitors) = guest->names[0];
    free(guests.items);
}

bool af_world_has_visitors(const af_world *world)
{
    af_ids visitors = {0};
    gather_visitors(world, &visitors);
    free(visitors.items);
    return visitors.count;
}

static bool send_home(af_world *world, af_name who)
{
    unsigned flags = af_guest_flags(world, who);
    if (!depart(world, who, nearest_home(world, who), flags & AF_GUEST_GONE))
        return false;
    af_guest_set_flags(world, who, flags | AF_GUEST_HOMEWARD);
    return true;
}

/* After a pause it goes on with those who are left. */
static bool evacuate(af_world *world)
{
    af_ids visitors = {0};
    gather_visitors(world, &visitors);
    af_sort_by_text(world, &visitors);
    bool ok = true;
    AF_EACH (who, &visitors)
        ok = ok && send_home(world, *who);
    free(visitors.items);
    return ok;
}

static bool is_away_in(const af_world *world, af_name who, const char *other)
{
    return af_is_away(world, who) && strcmp(af_absence_at(world, who)->to_world, other) == 0;
}

static bool is_taken(const af_world *world, af_name name, const char *from_world)
{
    return af_character_find(world, name) || af_is_group(world, name) ||
           (af_is_away(world, name) && !is_away_in(world, name, from_world));
}

bool af_world_admits(const af_world *world, const char *who, const char *from_world,
                     af_error *error)
{
    if (is_taken(world, af_name_find(&world->names, who), from_world))
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "the world \"%s\" has a \"%s\" already; rename one of them", world->name,
                          who);
    return world->characters.count < AF_CHARACTERS_MAX ||
           af_fail_at(error, "to_world", AF_CODE_LIMIT,
                      "the world \"%s\" is at its limit of %u characters", world->name,
                      AF_CHARACTERS_MAX);
}

static bool afford_unpacking(af_world *world, size_t size)
{
    return af_afford(world, (int64_t)(size / BYTES_PER_UNIT + world->definition->authored.size));
}

static bool is_visiting_from(const af_world *world, af_name who, const char *from_world)
{
    return af_guest_flags(world, who) & AF_GUEST_FROZEN &&
           strcmp(nearest_home(world, who), from_world) == 0;
}

/* The ticket of an arrival is forgotten after a day, and the origin may be down for longer. */
static bool has_arrived(const af_world *world, af_name who, const AfTransfer *request)
{
    const af_note *last = af_book_find(world, who, AF_NOTE_PASSAGE);
    return request->passage && last && last->value == (double)request->passage;
}

static void note_passage(af_world *world, const char *text, const AfTransfer *request)
{
    af_name who = af_name_intern(&world->names, text);
    af_book_put(world,
                (af_note){AF_NOTE_PASSAGE, .names = {who}, .value = (double)request->passage});
    af_name_release(&world->names, who);
}

/* Past the limit, a home takes the place of the last, so that the first of them all is kept. */
static void add_home(char **homes, size_t *count, const char *home)
{
    *count += *count < AF_HOMES_MAX;
    homes[*count - 1] = (char *)home;
}

static void note_homes(af_world *world, af_name who, const AfTransfer *request)
{
    bool is_frozen = request->frozen && !world->definition->saved;
    char *homes[AF_HOMES_MAX];
    size_t count = 0;
    /* A journal of format 1 has neither passages nor homes. */
    if ((is_frozen || !request->passage) && *request->from_world &&
        !(request->n_homes && strcmp(request->homes[0], request->from_world) == 0))
        add_home(homes, &count, request->from_world);
    for (size_t i = 0; i < request->n_homes; i++)
        add_home(homes, &count, request->homes[i]);
    af_note guest = {AF_NOTE_GUEST, is_frozen ? AF_GUEST_FROZEN : 0, .names = {who}};
    for (size_t i = 0; i < count; i++)
        guest.names[1 + i] = af_name_intern(&world->names, homes[i]);
    if (count)
        af_book_put(world, guest);
    else
        af_book_remove(world, who, AF_NOTE_GUEST);
    af_names_drop(&world->names, guest.names + 1, count);
}

static void stop_waiting(af_world *world, const char *text, const char *from_world)
{
    af_name who = af_name_intern(&world->names, text);
    if (is_away_in(world, who, from_world))
        af_absence_end(world, who);
    af_book_remove(world, who, AF_NOTE_GONE);
    if (!af_character_find(world, who))
        af_guest_remove(world, who);
    af_name_release(&world->names, who);
}

static const char *free_name(const af_world *world, const char *text, af_arena *arena)
{
    int length = (int)strnlen(text, AF_NAME_BYTES_MAX - sizeof "-4294967295");
    while ((text[length] & 0xc0) == 0x80) /* Not within a character. */
        length--;
    for (unsigned number = 2;; number++) {
        const char *name = af_arena_printf(arena, "%.*s-%u", length, text, number);
        if (!af_name_find(&world->names, name))
            return name;
    }
}

static void rename_self(af_world *room, const af_ids *who, const void *new_text)
{
    af_error error;
    af_arena arena = {0};
    af_replace_person(room, af_arena_text(&arena, af_text(room, who->items[0])), new_text, &error);
    af_arena_free(&arena);
}

static bool unpack_as(af_world *world, af_reader parcel, const char *text)
{
    af_buffer renamed = {0};
    af_buffer_append(&renamed, parcel.bytes, parcel.size);
    af_parcel_revise(world, &renamed, rename_self, text);
    bool ok = af_parcel_unpack(world, (af_reader){renamed.bytes, renamed.size}, text, true);
    af_buffer_free(&renamed);
    /* Without the name, since this is logged. */
    af_notice_add(world, NULL, "its name was taken meanwhile, so a number was added to it");
    return ok;
}

static bool arrive(af_world *world, const AfTransfer *request, af_arena *arena, af_error *error)
{
    af_reader parcel = {request->arrive.data, request->arrive.len}, rest = parcel, piece;
    const char *given = af_parcel_name(parcel, arena);
    if (!given)
        return af_fail(error, AF_CODE_INVALID, "the character cannot live in this world");
    if (request->homeward && af_read_piece(&rest, &piece) && !rest.size) {
        stop_waiting(world, given, request->from_world);
        return true;
    }
    af_name name = af_name_find(&world->names, given);
    if (has_arrived(world, name, request) || is_visiting_from(world, name, request->from_world))
        return true; /* Its origin has started again, or changed nodes. */
    if (!afford_unpacking(world, parcel.size) ||
        (!request->homeward && !af_world_admits(world, given, request->from_world, error)))
        return false;
    const char *text =
        is_taken(world, name, request->from_world) ? free_name(world, given, arena) : given;
    if (!(text == given ? af_parcel_unpack(world, parcel, text, true)
                        : unpack_as(world, parcel, text)))
        return af_fail(error, AF_CODE_INVALID, "the character cannot live in this world");
    af_name who = af_name_find(&world->names, text);
    if (af_is_away(world, who))
        af_absence_end(world, who);
    af_book_remove(world, af_name_find(&world->names, given), AF_NOTE_GONE);
    note_passage(world, given, request);
    note_homes(world, who, request);
    af_recorders_note_arrival(world, who);
    return true;
}

static void release(af_world *world, af_name who, bool is_visit)
{
    const char *to_world = af_absence_at(world, who)->to_world;
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    if (af_guest_is_from(world, guest, to_world)) {
        af_book_remove(world, who, AF_NOTE_GUEST);
        af_book_remove(world, who, AF_NOTE_PASSAGE);
        return;
    }
    if (!is_visit && af_guest_goes_home(world, guest))
        af_guest_set_flags(world, who, AF_GUEST_GONE);
    af_name destination = af_name_intern(&world->names, to_world);
    af_book_put(world, (af_note){AF_NOTE_GONE, is_visit, .names = {who, destination}});
    af_name_release(&world->names, destination);
}

/* That one has refused it, which is to say that it is gone. */
static void pass_over_nearest_home(af_world *world, af_name who)
{
    const af_note *old = af_book_find(world, who, AF_NOTE_GUEST);
    af_note guest = {AF_NOTE_GUEST, old->flag & AF_GUEST_GONE, .names = {who}};
    memcpy(guest.names + 1, old->names + 2, (AF_HOMES_MAX - 1) * sizeof(af_name));
    if (guest.names[1])
        af_book_put(world, guest);
    else
        af_book_remove(world, who, AF_NOTE_GUEST);
}

static bool restore(af_world *world, af_name who, af_error *error)
{
    const af_buffer *parcel = &af_absence_at(world, who)->parcel;
    unsigned flags = af_guest_flags(world, who);
    if (!(flags & AF_GUEST_GONE)) {
        if (!afford_unpacking(world, parcel->size))
            return false;
        if (!af_parcel_unpack(world, (af_reader){parcel->bytes, parcel->size}, af_text(world, who),
                              false))
            return af_fail(error, AF_CODE_INVALID, "the character cannot be restored");
        af_recorders_note_arrival(world, who);
    }
    if (flags & AF_GUEST_HOMEWARD)
        pass_over_nearest_home(world, who);
    return true;
}

static bool recall(af_world *world, const AfTransfer *request)
{
    af_name who = af_name_find(&world->names, request->recall);
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    return !is_to_go_home(world, guest) ||
           strcmp(nearest_home(world, who), request->from_world) != 0 || send_home(world, who);
}

bool af_transfer(af_world *world, const AfTransfer *request, af_error *error)
{
    if (request->stage_case == AF_TRANSFER__STAGE_EVACUATE)
        return evacuate(world);
    if (request->stage_case == AF_TRANSFER__STAGE_RECALL)
        return recall(world, request);
    if (request->stage_case == AF_TRANSFER__STAGE_ARRIVE) {
        af_arena arena = {0};
        bool ok = arrive(world, request, &arena, error);
        af_arena_free(&arena);
        return ok;
    }
    af_name who = af_map_get(&world->derived.absences_by_number, (uint32_t)request->release);
    if (!who)
        return true; /* It has come back since, or was erased. */
    if (request->stage_case == AF_TRANSFER__STAGE_RELEASE)
        release(world, who, request->is_visit);
    else if (!restore(world, who, error))
        return false;
    af_absence_end(world, who);
    return true;
}

void af_departure_describe(const af_world *world, const af_departure *departure, AfTransfer *stage,
                           af_arena *arena)
{
    const af_note *guest = af_book_find(world, departure->cursor, AF_NOTE_GUEST);
    bool goes_back = af_guest_is_from(world, guest, departure->to_world);
    stage->homeward = guest && guest->flag & AF_GUEST_HOMEWARD;
    stage->frozen = world->definition->saved && !stage->homeward;
    stage->from_world = world->name;
    stage->homes = af_arena_alloc(arena, AF_HOMES_MAX * sizeof *stage->homes);
    if (!goes_back)
        add_home(stage->homes, &stage->n_homes, world->name);
    if (!guest || (!goes_back && !af_guest_goes_home(world, guest)))
        return;
    bool is_beyond = !goes_back;
    for (size_t i = 1; i <= AF_HOMES_MAX && guest->names[i]; i++) {
        if (is_beyond)
            add_home(stage->homes, &stage->n_homes, af_text(world, guest->names[i]));
        is_beyond |= af_name_is(&world->names, guest->names[i], departure->to_world);
    }
}

const char *af_departure_of_visitor(const af_world *world, const af_departure *departure)
{
    return af_guest_goes_home(world, af_book_find(world, departure->cursor, AF_NOTE_GUEST))
               ? af_text(world, departure->cursor)
               : NULL;
}

void af_world_destinations(const af_world *world, void (*visit)(void *, const char *, bool),
                           void *context)
{
    af_notes gone = af_book_list(world, AF_NOTE_GONE);
    AF_EACH (note, &gone)
        visit(context, af_text(world, note->names[1]), note->flag);
    AF_EACH_ID (who, &world->absences)
        visit(context, af_absence_at(world, who)->to_world, true);
    free(gone.items);
}

bool af_world_next_departure(af_world *world, af_departure *departure)
{
    departure->cursor = af_table_next(&world->absences, departure->cursor);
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
