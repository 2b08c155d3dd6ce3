#include "core/commands/moves/homes.h"

#include <assert.h>

#include "core/world/absences.h"
#include "core/world/travel/guests.h"

const char *af_nearest_home(const af_world *world, af_name who)
{
    return af_text(world, af_book_find(world, who, AF_NOTE_GUEST)->traveller.homes[0]);
}

void af_homes_add(char **homes, size_t *count, const char *home)
{
    assert(*count <= AF_HOMES_MAX);
    *count += *count < AF_HOMES_MAX;
    homes[*count - 1] = (char *)home;
}

bool af_is_due_home(const af_world *world, const af_note *guest)
{
    return af_guest_goes_home(world, guest) && !af_is_away(world, guest->traveller.who) &&
           (guest->guest_flags & AF_GUEST_GONE || af_character_find(world, guest->traveller.who));
}

void af_visitors_gather(const af_world *world, af_ids *visitors)
{
    af_notes guests = af_book_list(world, AF_NOTE_GUEST);
    AF_EACH (guest, &guests)
        if (af_is_due_home(world, guest))
            AF_PUSH(visitors) = guest->traveller.who;
    free(guests.items);
}
