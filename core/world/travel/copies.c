#include "core/world/travel/copies.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/world/absences.h"
#include "core/world/travel/guests.h"
#include "core/world/travel/passport.h"

/* Of one character. A copy that is lost in a crash stays out, so those need a limit too. */
enum { OUT_MAX = 4096, CLOSED_MAX = 128 };

bool af_is_copy_key(const af_world *world, af_name name)
{
    return *af_text(world, name) == '\t';
}

static void gather(const af_world *world, af_name who, af_notes *copies)
{
    const af_notes *page = af_notes_of(world, af_book_page(world, who));
    AF_EACH (note, page)
        if (note->kind == AF_NOTE_COPY && note->copy.who == who &&
            af_is_copy_key(world, note->copy.key))
            AF_PUSH(copies) = *note;
}

af_notes af_copies_of(const af_world *world, af_name who)
{
    af_notes copies = {0}, firsts = who ? (af_notes){0} : af_book_list(world, AF_NOTE_COPY);
    if (who && world->derived.note_counts[AF_NOTE_COPY])
        gather(world, who, &copies);
    AF_EACH (first, &firsts)
        gather(world, first->copy.who, &copies);
    free(firsts.items);
    return copies;
}

bool af_copy_is_out(const af_world *world, const af_note *copy)
{
    return af_passport_locate(world, copy->copy.key, af_stamp_now(world, AF_STAMP_ENTERED)) !=
           AF_WAS_THERE;
}

bool af_copy_waits(const af_world *world, const af_note *copy)
{
    return af_is_away(world, copy->copy.key) && !*af_absence_at(world, copy->copy.key)->to_world;
}

bool af_has_copies_out(const af_world *world)
{
    af_notes copies = af_copies_of(world, 0);
    bool found = false;
    AF_EACH (copy, &copies)
        found = found || af_copy_is_out(world, copy);
    free(copies.items);
    return found;
}

af_name af_copy_original(const af_world *world, af_name key)
{
    af_notes copies = af_copies_of(world, 0);
    af_name who = 0;
    AF_EACH (copy, &copies)
        who = copy->copy.key == key ? copy->copy.who : who;
    free(copies.items);
    return who;
}

static bool has_key(const af_world *world, af_name owner, const af_note *note, const void *key)
{
    (void)world, (void)owner;
    return note->kind == AF_NOTE_COPY && note->copy.key == *(const af_name *)key;
}

/* One that is on its way still needs its passport. */
static void forget(af_world *world, const af_note *copy)
{
    if (af_copy_waits(world, copy))
        af_absence_end(world, copy->copy.key);
    if (!af_is_away(world, copy->copy.key))
        af_book_remove(world, copy->copy.key, AF_NOTE_STAMP);
    af_notes_remove(world, af_book_page(world, copy->copy.who), has_key, &copy->copy.key);
}

static void keep_latest(af_world *world, af_name who, bool are_out, size_t most)
{
    af_notes copies = af_copies_of(world, who);
    size_t count = 0;
    for (size_t i = copies.count > most ? copies.count : 0; i-- > 0;)
        if (af_copy_is_out(world, &copies.items[i]) == are_out && ++count > most)
            forget(world, &copies.items[i]);
    free(copies.items);
}

af_name af_copies_add(af_world *world, af_name who, const char *to_world, bool is_discarded)
{
    AfStamp left = af_stamp_now(world, AF_STAMP_LEFT);
    char text[32];
    uint64_t number = left.point;
    do /* A world from a save may have any key. */
        snprintf(text, sizeof text, "\tcopy %" PRIu64, number++);
    while (af_is_away(world, af_name_find(&world->names, text)));
    af_note copy = {AF_NOTE_COPY, .is_discarded = is_discarded,
                    .copy = {.who = who,
                             .to_world = af_name_intern(&world->names, to_world),
                             .key = af_name_intern(&world->names, text)}};
    af_book_put(world, copy);
    af_passport_add(world, copy.copy.key, left);
    af_names_drop(&world->names, (af_name[]){copy.copy.to_world, copy.copy.key}, 2);
    keep_latest(world, who, true, OUT_MAX);
    return copy.copy.key;
}

void af_copy_release(af_world *world, af_name key)
{
    if (!af_copy_original(world, key))
        af_book_remove(world, key, AF_NOTE_STAMP);
}

void af_copy_close(af_world *world, af_note copy)
{
    if (af_is_away(world, copy.copy.key))
        af_absence_end(world, copy.copy.key);
    af_passport_add(world, copy.copy.key, af_stamp_now(world, AF_STAMP_ENTERED));
    /* It goes to the end, so that the oldest copy is not the first to be forgotten. */
    af_names_hold(&world->names, copy.names, AF_NOTE_NAMES);
    af_notes_remove(world, af_book_page(world, copy.copy.who), has_key, &copy.copy.key);
    af_book_put(world, copy);
    af_names_drop(&world->names, copy.names, AF_NOTE_NAMES);
    keep_latest(world, copy.copy.who, false, CLOSED_MAX);
}

void af_copies_forget(af_world *world, af_name who)
{
    af_notes copies = af_copies_of(world, who);
    AF_EACH (copy, &copies)
        forget(world, copy);
    free(copies.items);
}
