#include "core/commands/identity/identity.h"

#include <string.h>

#include "core/commands/identity/name_change.h"
#include "core/language/mentions.h"
#include "core/rules/goals/goals.h"
#include "core/world/absences.h"
#include "core/world/bonds.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/travel/guests.h"

static bool check_person(af_world *world, const char *field, const char *text, af_error *error)
{
    if (af_is_group(world, af_name_find(&world->names, text)))
        return af_fail_at(error, field, AF_CODE_INVALID, "\"%s\" is a group; change it with apply",
                          text);
    return af_name_check(field, text, true, error);
}

/* Guests may know the new name already, from the same rename in their own world. */
static bool is_remembered(const af_world *world, af_name name, af_name old)
{
    af_ids acquaintances = af_acquaintances_of(world, name);
    bool found = false;
    AF_EACH (who, &acquaintances) {
        AF_BOND_SCOPE(world);
        found |=
            !af_book_find(world, *who, AF_NOTE_GUEST) || (old && af_bond_find(world, *who, old));
    }
    free(acquaintances.items);
    return found;
}

/* The renamed one would take over those ties, or that death. */
static bool has_past(const af_world *world, af_name name)
{
    af_ids tied = {0};
    af_map_keys(af_index_get(&world->derived.tied, name), &tied);
    bool found = name && af_is_dead(world, name);
    AF_EACH (who, &tied)
        found |= !af_book_find(world, *who, AF_NOTE_GUEST);
    free(tied.items);
    return found;
}

static bool is_taken(af_world *world, const char *text, af_name old)
{
    af_name name = af_name_find(&world->names, text);
    if (name &&
        (af_character_find(world, name) || af_is_away(world, name) ||
         af_name_at(&world->names, name)->first_membership || is_remembered(world, name, old)))
        return true;
    af_arena arena = {0};
    AfDefinition *definition = af_definition_authored(world->definition, &arena);
    bool taken = af_definition_substitute(world, definition, text, text, &arena) ||
                 af_authored_profile(definition, text, &arena);
    af_arena_free(&arena);
    return taken;
}

bool af_name_is_free(af_world *world, const char *text)
{
    af_name name = af_name_find(&world->names, text);
    return !is_taken(world, text, 0) &&
           !(name && (af_is_group(world, name) || af_notes_of(world, name)->count ||
                      af_book_page(world, name) || af_acquaintance_count(world, name)));
}

bool af_rename(af_world *world, const AfRename *event, af_error *error)
{
    if (!check_person(world, "who", event->who, error) ||
        !check_person(world, "to", event->to, error) ||
        !af_afford(world, (int64_t)world->definition->authored.size))
        return false;
    if (strcmp(event->who, event->to) == 0)
        return true;
    af_name who = af_name_find(&world->names, event->who);
    if (af_is_away(world, who) || af_guest_flags(world, who) & AF_GUEST_FROZEN ||
        (af_is_expected(world, who) && !af_character_find(world, who)))
        return af_fail_at(error, "who", AF_CODE_CONFLICT,
                          "\"%s\" is away from home; rename it once it is back", event->who);
    if (is_taken(world, event->to, who) || has_past(world, af_name_find(&world->names, event->to)))
        return af_fail_at(
            error, "to", AF_CODE_CONFLICT,
            "this world knows a \"%s\" already; choose another name, or erase that one", event->to);
    return af_goals_can_follow(world, event->who, event->to, error) &&
           af_replace_person(world, event->who, event->to, error);
}

bool af_erase(af_world *world, const char *text, af_error *error)
{
    if (!check_person(world, "erase", text, error) || !af_replace_person(world, text, NULL, error))
        return false;
    world->job.found.names++;
    return true;
}

static uint64_t total(const af_found *found)
{
    return found->characters + found->memories + found->feelings + found->others;
}

AfErased *af_erased_message(const af_world *world, af_arena *arena)
{
    AfErased *erased = AF_NEW(arena, erased);
    erased->worlds = total(&world->job.found) > 0;
    erased->characters = world->job.found.characters;
    erased->memories = world->job.found.memories;
    erased->feelings = world->job.found.feelings;
    erased->others = world->job.found.others;
    return erased;
}
