#include "core/definition/definition.h"

#include <string.h>

#include "core/definition/merge.h"

af_definition *af_definition_empty(void)
{
    af_definition *definition = af_alloc(sizeof *definition);
    definition->acts.noun = "act";
    definition->groups.noun = "group";
    definition->archetypes.noun = "archetype";
    definition->outputs.noun = "output";
    definition->decisions.noun = "decision";
    definition->goals.noun = "goal";
    return definition;
}

AfDefinition *af_definition_authored(const af_definition *definition, af_arena *arena)
{
    return af_arena_unpack_trusted(arena, &af_definition__descriptor, definition->authored.bytes,
                                   definition->authored.size);
}

void af_definition_free(af_names *names, af_definition *definition)
{
    AF_EACH (entry, &definition->archetypes.entries)
        af_profile_release(names, ((af_archetype *)entry->item)->profile);
    af_profile_release(names, definition->plain.profile);
    af_catalog_free(&definition->acts);
    free(definition->happenings);
    af_groups_release(&definition->groups, &definition->group_tree);
    af_catalog_free(&definition->archetypes);
    af_catalog_free(&definition->outputs);
    af_catalog_free(&definition->facts);
    af_catalog_free(&definition->decisions);
    af_catalog_free(&definition->own_concepts);
    af_concepts_free(names, &definition->concepts);
    af_catalog_free(&definition->goals);
    af_catalog_free(&definition->values);
    af_catalog_free(&definition->weighed);
    af_index_free(&definition->listed);
    af_map_free(&definition->needed);
    af_catalog_free(&definition->first_names);
    af_names_release(names, &definition->held);
    af_buffer_free(&definition->authored);
    af_arena_free(&definition->arena);
    free(definition);
}

const AfProfile *af_authored_profile(const AfDefinition *given, const char *name, af_arena *arena)
{
    static const AfProfile plain = AF_PROFILE__INIT;
    const AfProfile *counted = NULL, *named = NULL;
    for (size_t i = 0; i < given->n_characters; i++) {
        const AfProfile *profile =
            given->characters[i]->value ? given->characters[i]->value : &plain;
        size_t length = strlen(given->characters[i]->key);
        if (strncmp(name, given->characters[i]->key, length) != 0)
            continue;
        const char *number = name + length;
        if (!profile->has_count_case && !*number)
            named = profile;
        else if (profile->has_count_case && *number > '0' &&
                 !number[strspn(number, "0123456789")] &&
                 strtoull(number, NULL, 10) <= profile->count)
            counted = profile;
    }
    return af_merge(arena, counted, named);
}

size_t af_cast_size(const AfDefinition *given)
{
    size_t size = 0;
    for (size_t i = 0; i < given->n_characters; i++) {
        const AfProfile *profile = given->characters[i]->value;
        size += profile && profile->has_count_case ? profile->count : 1;
    }
    return size;
}

AfProfile *af_inherit(af_arena *arena, const af_archetype *parent, const AfProfile *own)
{
    AfProfile *merged = af_merge(arena, parent->merged, own);
    merged->extends = merged->archetype = (char *)protobuf_c_empty_string;
    merged->has_count_case = 0;
    return merged;
}
