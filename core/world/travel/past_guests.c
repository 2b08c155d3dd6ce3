#include "core/world/travel/past_guests.h"

#define HOMES_PAGE "\thomes"

/* Each instance may be a home of its own. Those that have sent nobody for longest go first. */
enum { HOMES_KEPT = 4096 };

static void note_homes(af_world *world, af_name owner, const af_note *guest)
{
    for (size_t i = 0; i < AF_HOMES_MAX && guest->traveller.homes[i]; i++)
        af_note_put(world, owner,
                    (af_note){AF_NOTE_HOME, .source.world = guest->traveller.homes[i]});
}

void af_past_guests_add(af_world *world, af_note guest)
{
    af_name page = af_name_intern(&world->names, HOMES_PAGE);
    note_homes(world, page, &guest);
    af_notes_limit(world, page, AF_NOTE_HOME, HOMES_KEPT);
    af_name_release(&world->names, page);
}

void af_past_guest_mark(af_world *world, af_note guest)
{
    if (!guest.traveller.who)
        return;
    af_past_guests_add(world, guest); /* Format 1 did not note its arrival. */
    note_homes(world, guest.traveller.who, &guest);
}

bool af_was_guest_from(const af_world *world, af_name who, const char *home)
{
    af_note key = {AF_NOTE_HOME, .source.world = af_name_find(&world->names, home)};
    return af_note_find(world, who, key);
}

bool af_has_had_guests_from(const af_world *world, const char *home)
{
    return af_was_guest_from(world, af_name_find(&world->names, HOMES_PAGE), home);
}
