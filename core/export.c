#include "core/groups.h"
#include "core/reads.h"

enum { UNITS_PER_CHARACTER = 16 };

AfProfile *af_present_profile(const af_world *world, af_name name, af_arena *arena)
{
    const af_character *character = af_character_find(world, name);
    const af_sheet *sheet = af_table_at(&world->sheets, character->sheet);
    AfProfile *profile = af_sheet_keys(world, character->sheet, arena);
    if (sheet->resolved.vary > 0) {
        profile->personality = af_traits_message(&character->traits, arena);
        profile->has_vary_case = AF_PROFILE__HAS_VARY_VARY;
        profile->vary = 0;
    }
    profile->n_groups = 0;
    AF_EACH_MEMBERSHIP (membership, world, name)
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
    for (size_t place = 0; place < af_group_size(world, group); place++)
        if (!af_character_find(world, af_group_member(world, group, place)))
            AF_APPEND(arena, entry->value, members) =
                af_text(world, af_group_member(world, group, place));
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
