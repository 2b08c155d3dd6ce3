#include "core/world/travel/guests.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "core/world/absences.h"
#include "core/world/travel/serials.h"

enum { PAGE_NAME_BYTES = 33 };

typedef struct {
    char text[PAGE_NAME_BYTES + 1];
} page_name;

/* A hash, since a person's name may already be as long as any can be. */
static page_name page_name_of(const af_world *world, af_name who)
{
    const char *text = af_text(world, who);
    XXH128_hash_t hash = XXH3_128bits(text, strlen(text));
    page_name name;
    snprintf(name.text, sizeof name.text, "\t%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return name;
}

af_name af_book_page(const af_world *world, af_name who)
{
    return af_name_find(&world->names, page_name_of(world, who).text);
}

char *af_book_spare_page(af_name page, af_arena *arena)
{
    return af_arena_printf(arena, "\t%0*x", PAGE_NAME_BYTES - 1, page);
}

bool af_is_book_page(const af_world *world, af_name owner)
{
    return *af_text(world, owner) == '\t';
}

bool af_is_personal_page(const af_world *world, af_name owner)
{
    return af_is_book_page(world, owner) &&
           strspn(af_text(world, owner) + 1, "0123456789abcdef") == PAGE_NAME_BYTES - 1;
}

af_book_place af_book_place_of(af_note_kind kind)
{
    static const af_book_place places[AF_NOTE_KINDS] = {
        [AF_NOTE_GUEST] = AF_BOOK_PERSONAL,  [AF_NOTE_PASSAGE] = AF_BOOK_PERSONAL,
        [AF_NOTE_GONE] = AF_BOOK_PERSONAL,   [AF_NOTE_STAMP] = AF_BOOK_PERSONAL,
        [AF_NOTE_SERIAL] = AF_BOOK_PERSONAL, [AF_NOTE_SOURCE] = AF_BOOK_GENERAL,
        [AF_NOTE_ISSUED] = AF_BOOK_GENERAL,  [AF_NOTE_REMOVED] = AF_BOOK_GENERAL,
        [AF_NOTE_COPY] = AF_BOOK_PERSONAL,
    };
    return places[kind];
}

const af_note *af_book_find(const af_world *world, af_name who, af_note_kind kind)
{
    return world->derived.note_counts[kind]
               ? af_note_find(world, af_book_page(world, who), (af_note){.kind = kind})
               : NULL;
}

void af_book_put(af_world *world, af_note note)
{
    af_name page = af_name_intern(&world->names, page_name_of(world, note.traveller.who).text);
    note.at_ms = world->header.now_ms;
    if (note.kind == AF_NOTE_STAMP || note.kind == AF_NOTE_COPY)
        af_note_append(world, page, &note);
    else
        af_note_put(world, page, note);
    af_name_release(&world->names, page);
}

void af_book_remove(af_world *world, af_name who, af_note_kind kind)
{
    if (world->derived.note_counts[kind])
        af_note_remove(world, af_book_page(world, who), (af_note){.kind = kind});
}

af_notes af_book_list(const af_world *world, af_note_kind kind)
{
    af_notes found = {0};
    for (af_name owner = 0; found.count < world->derived.note_counts[kind] &&
                            (owner = af_table_next(&world->notes, owner));) {
        const af_note *note = af_note_find(world, owner, (af_note){.kind = kind});
        if (note)
            AF_PUSH(&found) = *note;
    }
    return found;
}

static void move_page(af_world *world, af_name page, af_name new)
{
    for (size_t i = 0; new &&i < af_notes_of(world, page)->count; i++) {
        af_note note = af_notes_of(world, page)->items[i];
        note.traveller.who = new;
        af_book_put(world, note);
    }
    af_notes_remove(world, page, NULL, NULL);
}

void af_book_move(af_world *world, af_name old, af_name new)
{
    move_page(world, af_book_page(world, old), new);
}

void af_book_follow_spellings(af_world *world)
{
    af_ids stale = {0};
    AF_EACH_ID (page, &world->notes) {
        const af_note *first = af_notes_of(world, page)->items;
        if (af_is_personal_page(world, page) && af_book_page(world, first->traveller.who) != page)
            AF_PUSH(&stale) = page;
    }
    AF_EACH (page, &stale)
        move_page(world, *page, af_notes_of(world, *page)->items->traveller.who);
    free(stale.items);
}

unsigned af_guest_flags(const af_world *world, af_name who)
{
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    return guest ? guest->guest_flags : 0;
}

void af_guest_set_flags(af_world *world, af_name who, unsigned flags)
{
    af_note guest = *af_book_find(world, who, AF_NOTE_GUEST);
    guest.guest_flags = flags;
    af_book_put(world, guest);
}

bool af_guest_is_from(const af_world *world, const af_note *guest, const char *home)
{
    for (size_t i = 0; guest && i < AF_HOMES_MAX && guest->traveller.homes[i]; i++)
        if (af_name_is(&world->names, guest->traveller.homes[i], home))
            return true;
    return false;
}

/* A world from before lineages were kept may be an instance. Assume so, since sending its guests
 * home loses nobody. */
bool af_guest_goes_home(const af_world *world, const af_note *guest)
{
    return guest && !(guest->guest_flags & AF_GUEST_COPY) &&
           (af_world_is_temporary(world) || af_world_lacks_lineage(world));
}

void af_guest_remove(af_world *world, af_name who)
{
    if (af_is_away(world, who))
        return;
    uint64_t serial = af_serial_of(world, who);
    af_book_remove(world, who, AF_NOTE_SERIAL);
    af_serial_set_removed(world, serial, true);
    const af_note *guest = af_book_find(world, who, AF_NOTE_GUEST);
    if (af_guest_goes_home(world, guest)) {
        af_note gone = *guest;
        gone.serial = guest->guest_flags & AF_GUEST_GONE ? guest->serial : serial;
        gone.guest_flags = AF_GUEST_GONE | (guest->guest_flags & AF_GUEST_STAND_IN);
        af_book_put(world, gone);
    } else {
        af_book_remove(world, who, AF_NOTE_GUEST);
        af_book_remove(world, who, AF_NOTE_PASSAGE);
        af_book_remove(world, who, AF_NOTE_STAMP);
    }
}

bool af_is_expected(const af_world *world, af_name who)
{
    const af_note *gone = af_book_find(world, who, AF_NOTE_GONE);
    return af_is_away(world, who) || (gone && gone->is_visit);
}
