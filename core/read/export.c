#include "core/read/export.h"

#include "core/read/tie_lists.h"
#include "core/rules/goals/goals.h"
#include "core/world/groups.h"
#include "proto/wire/reflect.h"

enum { UNITS_PER_CHARACTER = 16 };

static bool has(const af_world *world, const af_catalog *catalog, const char *name)
{
    return af_catalog_get(catalog, af_name_find(&world->names, name));
}

static size_t keep_names(const af_world *world, const af_catalog *known, char **names, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (has(world, known, names[i]))
            names[kept++] = names[i];
    return kept;
}

static size_t keep_entries(const af_world *world, const af_catalog *known, void **entries,
                           size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (has(world, known, ((af_map_entry *)entries[i])->key))
            entries[kept++] = entries[i];
    return kept;
}

/* A goal of no importance is not compiled, but it turns off that of an archetype. */
static bool is_in_force(const af_world *world, const af_profile *compiled,
                        const AfProfile__GoalsEntry *entry)
{
    af_name name = af_name_find(&world->names, entry->key);
    AF_EACH (goal, &compiled->goals)
        if (goal->name == name)
            return true;
    return entry->value && entry->value->has_importance_case && entry->value->importance == 0;
}

/* A visitor's keys may name concepts, acts and facts that this world lacks. They have no effect
 * here, and a file may not hold them. */
static void drop_foreign(const af_world *world, const af_profile *compiled, AfProfile *keys)
{
    const af_catalog *concepts = &compiled->concepts.catalog;
    for (size_t i = 0; i < keys->n_concepts; i++) {
        AfConcept *own = keys->concepts[i]->value;
        if (!own)
            continue;
        own->n_links = keep_entries(world, concepts, (void **)own->links, own->n_links);
        own->n_causes = keep_names(world, concepts, own->causes, own->n_causes);
        own->n_negates = keep_names(world, concepts, own->negates, own->n_negates);
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys->n_reactions; i++)
        if (af_act_find(&world->names, world->definition, keys->reactions[i]->key))
            keys->reactions[kept++] = keys->reactions[i];
    keys->n_reactions = kept;
    kept = 0;
    for (size_t i = 0; i < keys->n_goals; i++)
        if (is_in_force(world, compiled, keys->goals[i]))
            keys->goals[kept++] = keys->goals[i];
    keys->n_goals = kept;
}

AfProfile *af_present_profile(const af_world *world, af_name name, af_arena *arena)
{
    const af_character *character = af_character_find(world, name);
    const af_overrides *overrides = af_overrides_at(world, character->overrides);
    AfProfile *profile = af_overrides_keys(world, character->overrides, arena);
    drop_foreign(world, overrides->resolved.profile, profile);
    if (overrides->resolved.vary > 0)
        af_traits_pin(profile, &character->traits, arena);
    af_ties_export(world, name, profile, arena);
    profile->n_groups = 0;
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, name)
        AF_APPEND(arena, profile, groups) = af_text(world, membership->group);
    return profile;
}

static void list_present_members(const af_world *world, AfDefinition__GroupsEntry *entry,
                                 af_arena *arena)
{
    af_name group = af_name_find(&world->names, entry->key);
    if (!entry->value)
        entry->value = AF_NEW(arena, group);
    entry->value->n_members = 0;
    for (size_t place = 0; place < af_group_size(world, group); place++) {
        af_name member = af_group_member(world, group, place);
        if (!af_character_find(world, member) && af_is_direct_member(world, group, member))
            AF_APPEND(arena, entry->value, members) = af_text(world, member);
    }
}

AfDefinition *af_export(af_world *world, const AfExport *request, af_arena *arena)
{
    size_t cast = request->cast ? world->characters.count + world->memberships.count : 0;
    if (!af_afford(world, (int64_t)(world->definition->authored.size + cast * UNITS_PER_CHARACTER)))
        return NULL;
    AfDefinition *definition = af_definition_authored(world->definition, arena);
    definition->world = world->name;
    if (!request->cast)
        return definition;
    af_ids names = {0};
    AF_EACH_ID (name, &world->characters)
        AF_PUSH(&names) = name;
    af_sort_by_text(world, &names);
    definition->n_characters = 0;
    AF_EACH (name, &names) {
        AfDefinition__CharactersEntry *entry = AF_NEW(arena, definition__characters_entry);
        entry->key = af_text(world, *name);
        entry->value = af_present_profile(world, *name, arena);
        AF_APPEND(arena, definition, characters) = entry;
    }
    for (size_t i = 0; i < definition->n_groups; i++)
        list_present_members(world, definition->groups[i], arena);
    free(names.items);
    return definition;
}
