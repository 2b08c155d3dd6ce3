#include "core/past/vetting.h"

#include <string.h>
#include <unistr.h>

#include "core/world/absences.h"
#include "core/world/travel/guests.h"

/* A stamp's point follows from the position, and must stay exact as a double. */
#define POSITION_MAX (UINT64_C(1) << 38)
#define MOVES_MAX (UINT64_C(1) << 62)

bool af_text_is_sound(af_reader text)
{
    return text.size && !memchr(text.bytes, 0, text.size) && !u8_check(text.bytes, text.size);
}

static bool is_sound(const char *text)
{
    return af_text_is_sound((af_reader){(const uint8_t *)text, strlen(text)});
}

static bool is_in_place(const af_world *world, af_name owner, const af_note *note)
{
    af_book_place place = af_book_place_of(note->kind);
    if (place == AF_BOOK_PERSONAL)
        return owner == af_book_page(world, note->traveller.who) &&
               (note->traveller.who || note->kind == AF_NOTE_STAMP);
    return !af_is_personal_page(world, owner) && (!place || af_is_book_page(world, owner));
}

bool af_world_vet(const af_world *world)
{
    bool ok = world->header.position < POSITION_MAX && world->header.moves < MOVES_MAX;
    AF_EACH_ID (name, &world->names.table)
        ok = ok && is_sound(af_text(world, name));
    AF_EACH_ID (owner, &world->notes) {
        const af_notes *notes = af_notes_of(world, owner);
        AF_EACH (note, notes)
            ok = ok && is_in_place(world, owner, note);
    }
    return ok;
}
