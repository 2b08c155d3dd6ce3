#include "core/world/travel/serials.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "core/world/travel/guests.h"

/* The removed are spread over pages, so that none takes long to search. */
enum { REMOVED_PAGES = 256, REMOVED_PER_PAGE = 256 };

typedef struct {
    char text[32];
} page_name;

static page_name page_name_of(const char *title, uint64_t number)
{
    page_name name;
    snprintf(name.text, sizeof name.text, "\t%s %" PRIx64, title, number);
    return name;
}

static af_name find_page(const af_world *world, page_name name)
{
    return af_name_find(&world->names, name.text);
}

static uint64_t first_in(const char *world, uint32_t birth, const char *name)
{
    return XXH3_64bits_withSeed(name, strlen(name),
                                XXH3_64bits_withSeed(world, strlen(world), birth));
}

uint64_t af_serial_first(const af_world *world, const char *name)
{
    return first_in(world->name, (uint32_t)world->header.created_wall_ms, name);
}

bool af_serial_is_from(uint64_t serial, const char *world, uint32_t birth, const char *name)
{
    return serial - first_in(world, birth, name) < UINT32_MAX;
}

static uint32_t count_issued(const af_world *world, uint64_t first)
{
    const af_note *note = af_note_find(world, find_page(world, page_name_of("issued", first)),
                                       (af_note){.kind = AF_NOTE_ISSUED});
    return note ? note->issued : 0;
}

uint64_t af_serial_of(const af_world *world, af_name who)
{
    const af_note *note = af_book_find(world, who, AF_NOTE_SERIAL);
    return note ? note->serial : 0;
}

uint64_t af_serial_of_absent(const af_world *world, af_name who)
{
    return af_guest_flags(world, who) & AF_GUEST_GONE
               ? af_book_find(world, who, AF_NOTE_GUEST)->serial
               : af_serial_of(world, who);
}

uint64_t af_serial_foreseen(const af_world *world, af_name who)
{
    uint64_t serial = af_serial_of(world, who), first = af_serial_first(world, af_text(world, who));
    return serial ? serial : first + count_issued(world, first);
}

void af_serial_issue(af_world *world, af_name who)
{
    if (af_serial_of(world, who))
        return;
    uint64_t serial = af_serial_foreseen(world, who);
    af_serial_use_up(world, af_serial_first(world, af_text(world, who)), serial);
    af_serial_put(world, who, serial);
}

void af_serial_put(af_world *world, af_name who, uint64_t serial)
{
    if (serial)
        af_book_put(world, (af_note){AF_NOTE_SERIAL, .traveller.who = who, .serial = serial});
}

bool af_serial_is_to_come(const af_world *world, uint64_t first, uint64_t serial)
{
    return serial - first < UINT32_MAX && serial - first >= count_issued(world, first);
}

void af_serial_use_up(af_world *world, uint64_t first, uint64_t serial)
{
    if (af_serial_is_to_come(world, first, serial))
        af_note_put_under(
            world, page_name_of("issued", first).text,
            (af_note){AF_NOTE_ISSUED, .issued = (uint32_t)(serial - first + 1), .serial = first});
}

static page_name removed_page(uint64_t serial)
{
    return page_name_of("removed", serial % REMOVED_PAGES);
}

static bool has_serial(const af_world *world, af_name owner, const af_note *note,
                       const void *serial)
{
    (void)world, (void)owner;
    return note->serial == *(const uint64_t *)serial;
}

bool af_serial_is_removed(const af_world *world, uint64_t serial)
{
    const af_notes *page = af_notes_of(world, find_page(world, removed_page(serial)));
    AF_EACH (note, page)
        if (note->serial == serial)
            return true;
    return false;
}

void af_serial_set_removed(af_world *world, uint64_t serial, bool is_removed)
{
    if (!serial || af_serial_is_removed(world, serial) == is_removed)
        return;
    af_name page = af_name_intern(&world->names, removed_page(serial).text);
    const af_notes *notes = af_notes_of(world, page);
    if (!is_removed || notes->count >= REMOVED_PER_PAGE) /* The first is the oldest. */
        af_notes_remove(world, page, has_serial,
                        &(uint64_t){is_removed ? notes->items->serial : serial});
    if (is_removed)
        af_note_append(world, page, &(af_note){AF_NOTE_REMOVED, .serial = serial});
    af_name_release(&world->names, page);
}

static bool is_of_serials(const af_world *world, af_name owner, const af_note *note,
                          const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind == AF_NOTE_SERIAL || note->kind == AF_NOTE_ISSUED ||
           note->kind == AF_NOTE_REMOVED;
}

void af_serials_forget_all(af_world *world)
{
    AF_EACH_ID (owner, &world->notes)
        af_notes_remove(world, owner, is_of_serials, NULL);
}
