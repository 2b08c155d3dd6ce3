#include "core/commands/moves/arrival.h"

#include <string.h>

#include "core/commands/cast/parcel.h"
#include "core/commands/identity/identity.h"
#include "core/commands/identity/name_change.h"
#include "core/commands/identity/parcel_revision.h"
#include "core/commands/moves/copying.h"
#include "core/commands/moves/homes.h"
#include "core/rules/social/inheritance.h"
#include "core/streams/recorders.h"
#include "core/world/absences.h"
#include "core/world/groups.h"
#include "core/world/travel/copies.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"
#include "core/world/travel/past_guests.h"
#include "core/world/travel/serials.h"

static bool is_away_in(const af_world *world, af_name who, const char *other)
{
    return af_is_away(world, who) && strcmp(af_absence_at(world, who)->to_world, other) == 0;
}

static bool is_taken(const af_world *world, af_name name, const char *from_world)
{
    return af_character_find(world, name) || af_is_group(world, name) ||
           (af_is_away(world, name) && !is_away_in(world, name, from_world));
}

/* An instance has its source's cast, so a copy takes the place of the authored character. */
static bool is_taken_from_copy(const af_world *world, af_name name)
{
    const af_character *character = af_character_find(world, name);
    return (character && (character->spawned || af_book_find(world, name, AF_NOTE_GUEST))) ||
           af_is_group(world, name) || af_is_expected(world, name);
}

bool af_world_admits(const af_world *world, const char *who, const AfTransfer *request,
                     af_error *error)
{
    af_name name = af_name_find(&world->names, who);
    if (request->copy && !af_world_is_temporary(world))
        return af_fail_at(error, "to_world", AF_CODE_INVALID,
                          "the world \"%s\" never ends; a copy needs an instance, an unsaved "
                          "world or one that expires",
                          world->name);
    if (request->copy && af_character_find(world, name) &&
        af_guest_flags(world, name) == AF_GUEST_STAND_IN)
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "the world \"%s\" has a copy of \"%s\" already", world->name, who);
    if (request->copy ? is_taken_from_copy(world, name)
                      : is_taken(world, name, request->from_world))
        return af_fail_at(error, "to_world", AF_CODE_CONFLICT,
                          "the world \"%s\" has a \"%s\" already; rename one of them", world->name,
                          who);
    return world->characters.count < AF_CHARACTERS_MAX ||
           af_fail_at(error, "to_world", AF_CODE_LIMIT,
                      "the world \"%s\" is at its limit of %u characters", world->name,
                      AF_CHARACTERS_MAX);
}

static bool is_visiting_from(const af_world *world, af_name who, const char *from_world)
{
    return af_guest_flags(world, who) & AF_GUEST_FROZEN &&
           strcmp(af_nearest_home(world, who), from_world) == 0;
}

/* The ticket of an arrival is forgotten after a day, and the origin may be down for longer. */
static bool has_arrived(const af_world *world, af_name who, const AfTransfer *request)
{
    const af_note *last = af_book_find(world, who, AF_NOTE_PASSAGE);
    return request->passage && last && last->passage == (double)request->passage;
}

static void note_passage(af_world *world, const char *text, const AfTransfer *request)
{
    af_name who = af_name_intern(&world->names, text);
    af_book_put(world, (af_note){AF_NOTE_PASSAGE, .traveller.who = who,
                                 .passage = (double)request->passage});
    af_name_release(&world->names, who);
}

static void note_homes(af_world *world, af_name who, const AfTransfer *request)
{
    bool is_frozen = request->frozen && !world->definition->saved;
    char *homes[AF_HOMES_MAX];
    size_t count = 0;
    /* A journal of format 1 has neither passages nor homes. */
    if ((is_frozen || !request->passage) && *request->from_world &&
        !(request->n_homes && strcmp(request->homes[0], request->from_world) == 0))
        af_homes_add(homes, &count, request->from_world);
    for (size_t i = 0; i < request->n_homes; i++)
        af_homes_add(homes, &count, request->homes[i]);
    af_note guest = {AF_NOTE_GUEST,
                     .guest_flags = request->copy ? AF_GUEST_STAND_IN
                                    : is_frozen   ? AF_GUEST_FROZEN
                                                  : 0,
                     .traveller.who = who};
    for (size_t i = 0; i < count; i++)
        guest.traveller.homes[i] = af_name_intern(&world->names, homes[i]);
    if (count)
        af_book_put(world, guest);
    else
        af_book_remove(world, who, AF_NOTE_GUEST);
    af_past_guests_add(world, guest);
    af_names_drop(&world->names, guest.traveller.homes, count);
}

void af_stop_waiting(af_world *world, const char *text, const char *from_world, uint64_t serial)
{
    af_name who = af_name_intern(&world->names, text);
    if (is_away_in(world, who, from_world))
        af_absence_end(world, who);
    af_book_remove(world, who, AF_NOTE_GONE);
    af_serial_set_removed(world, serial, true);
    if (!af_character_find(world, who) && !af_is_away(world, who)) {
        af_serial_put(world, who, serial);
        af_guest_remove(world, who);
        af_copies_forget(world, who);
    }
    af_name_release(&world->names, who);
}

static const char *free_name(af_world *world, const char *text, af_arena *arena)
{
    int length = (int)strnlen(text, AF_NAME_BYTES_MAX - sizeof "-4294967295");
    while ((text[length] & 0xc0) == 0x80) /* Not within a character. */
        length--;
    for (unsigned number = 2;; number++) {
        const char *name = af_arena_printf(arena, "%.*s-%u", length, text, number);
        if (af_name_is_free(world, name))
            return name;
    }
}

static void rename_self(af_world *scratch, const af_ids *who, const void *new_text)
{
    af_error error;
    af_arena arena = {0};
    af_replace_person(scratch, af_arena_text(&arena, af_text(scratch, who->items[0])), new_text,
                      &error);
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

af_name af_take_in(af_world *world, af_reader parcel, const char *given, bool is_name_taken,
                   af_arena *arena)
{
    const char *text = is_name_taken ? free_name(world, given, arena) : given;
    bool ok = is_name_taken ? unpack_as(world, parcel, text)
                            : af_parcel_unpack(world, parcel, text, true);
    return ok ? af_name_find(&world->names, text) : 0;
}

bool af_arrive(af_world *world, const AfTransfer *request, af_arena *arena, af_error *error)
{
    af_reader parcel = {request->arrive.data, request->arrive.len};
    const char *given = af_parcel_name(parcel, arena);
    if (!given)
        return af_fail(error, AF_CODE_INVALID, "the character cannot live in this world");
    if (request->homeward && af_passport_is_for_namesake(world, request))
        return af_fail(error, AF_CODE_NOT_FOUND, "its home was an earlier world of this name");
    if (request->homeward && request->copy)
        return af_report_arrive(world, request);
    if (request->homeward && af_parcel_is_only_a_name(parcel)) {
        af_stop_waiting(world, given, request->from_world, request->serial);
        return true;
    }
    af_name name = af_name_find(&world->names, given);
    if (has_arrived(world, name, request) || is_visiting_from(world, name, request->from_world))
        return true; /* Its origin has started again, or changed nodes. */
    if (!af_afford_unpacking(world, parcel.size + af_reports_size(world, name)) ||
        (!request->homeward && !af_world_admits(world, given, request, error)))
        return false;
    bool replaces = request->copy && af_character_find(world, name);
    if (replaces) /* So that a rewind tells the two apart. */
        af_serial_issue(world, name);
    af_name who = af_take_in(world, parcel, given,
                             !replaces && is_taken(world, name, request->from_world), arena);
    if (!who)
        return af_fail(error, AF_CODE_INVALID, "the character cannot live in this world");
    if (af_is_away(world, who))
        af_absence_end(world, who);
    af_book_remove(world, af_name_find(&world->names, given), AF_NOTE_GONE);
    note_passage(world, given, request);
    note_homes(world, who, request);
    af_passport_admit(world, who, request);
    af_book_remove(world, who, AF_NOTE_SERIAL);
    af_serial_put(world, who, request->serial);
    af_serial_issue(world, who); /* A copy has none, nor has an older journal. */
    af_recorders_note_arrival(world, who, replaces);
    if (request->copy)
        af_inheritance_mark(world, who);
    af_name original = af_name_find(&world->names, given);
    af_reports_deliver(world, original, who);
    if (original != who) /* Later reports would reach the one who has its name now. */
        af_copies_forget(world, original);
    return true;
}
