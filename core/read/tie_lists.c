#include "core/read/tie_lists.h"

#include <string.h>

#include "core/rules/memory/ties.h"

static void add_key(AfProfile *keys, char *other, const char *kind, af_arena *arena)
{
    AfProfile__TiesEntry *entry = AF_NEW(arena, profile__ties_entry);
    entry->key = other;
    entry->value = af_arena_text(arena, kind);
    AF_APPEND(arena, keys, ties) = entry;
}

void af_ties_export(const af_world *world, af_name who, AfProfile *keys, af_arena *arena)
{
    const af_archetype *archetype = af_catalog_get(&world->definition->archetypes,
                                                   af_name_find(&world->names, keys->archetype));
    const af_catalog *inherited =
        &(archetype ? archetype : &world->definition->plain)->profile->ties;
    af_ties ties = af_ties_of(world, who);
    keys->n_ties = 0;
    AF_EACH (tie, &ties) {
        const char *given = af_catalog_get(inherited, tie->other);
        bool is_theirs_to_say = af_catalog_get(af_written_ties(world, tie->other), who) &&
                                !af_catalog_get(af_written_ties(world, who), tie->other);
        if (given ? strcmp(given, tie->kind->name) != 0 : !is_theirs_to_say)
            add_key(keys, af_text(world, tie->other), tie->kind->name, arena);
    }
    AF_EACH (entry, &inherited->entries)
        if (entry->name != who && !af_tie(world, who, entry->name))
            add_key(keys, af_text(world, entry->name), AF_NO_TIE, arena);
    free(ties.items);
}
