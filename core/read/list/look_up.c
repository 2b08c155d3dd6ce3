#include "core/read/list/look_up.h"

#include <string.h>

#include "core/world/absences.h"
#include "core/world/cast.h"
#include "core/world/character.h"
#include "core/world/groups.h"
#include "core/world/job/budget.h"
#include "core/world/misspelling.h"
#include "core/world/people/labels.h"
#include "proto/wire/unicode.h"
#include "proto/wire/words.h"

static AfNameKind kind_of(const af_world *world, af_name name)
{
    return !name                            ? AF_NAME_KIND_UNKNOWN
           : af_character_find(world, name) ? AF_NAME_KIND_CHARACTER
           : af_is_group(world, name)       ? AF_NAME_KIND_GROUP
           : af_is_away(world, name)        ? AF_NAME_KIND_MOVED
                                            : AF_NAME_KIND_OTHER;
}

/* Of those who are known for a deed, the first by name that has this label in any letter case;
 * else 0. */
static af_name labelled(const af_world *world, const char *text)
{
    af_arena kept = {0}, scratch = {0};
    const char *folded = af_fold(&kept, text, AF_COMPOSED);
    af_name first = 0;
    AF_EACH_ID (name, &world->derived.acquaintances) {
        const char *label = af_label(world, name);
        if (label && strcmp(af_fold(&scratch, label, AF_COMPOSED), folded) == 0 &&
            (!first || strcmp(af_text(world, name), af_text(world, first)) < 0))
            first = name;
        af_arena_reset(&scratch);
    }
    af_arena_free(&scratch);
    af_arena_free(&kept);
    return first;
}

/* A single slip is found in a cast of any size. The speller finds more, but tries only so many. */
bool af_guess_name(af_world *world, const char *text, af_name *meant)
{
    if (!af_afford(world, (int64_t)world->derived.acquaintances.count))
        return false;
    if (!(*meant = labelled(world, text)) && !af_find_meant(world, text, meant))
        return false;
    if (*meant)
        return true;
    af_speller speller = {.word = text};
    if (!af_offer_names(world, &world->derived.acquaintances, &speller) ||
        !af_offer_names(world, &world->derived.rosters, &speller) ||
        !af_offer_names(world, &world->characters, &speller))
        return false;
    *meant = speller.nearest ? af_name_find(&world->names, speller.nearest) : 0;
    return true;
}

AfLookedUp *af_look_up(af_world *world, const char *text, af_arena *arena, af_error *error)
{
    if (!af_name_check("look_up", text, true, error))
        return NULL;
    af_name name = af_name_find(&world->names, text), meant = 0;
    if (!name && !af_guess_name(world, text, &meant))
        return NULL;
    AfLookedUp *found = AF_NEW(arena, looked_up);
    found->kind = kind_of(world, name);
    found->meant = af_text(world, meant);
    if (found->kind == AF_NAME_KIND_MOVED)
        found->moved_to = af_arena_text(arena, af_absence_at(world, name)->to_world);
    return found;
}
