#include "core/past/aliases/traits.h"

#include "core/commands/compile/definition_compiler.h"
#include "core/commands/compile/lifecycle.h"
#include "core/commands/compile/resolve.h"

static bool is_aliased(const af_aliaser *aliaser, const AfDefinition__CharactersEntry *entry)
{
    return entry->value && !entry->value->has_count_case && af_alias_of(aliaser, entry->key);
}

static void write_out(af_world *scratch, const af_definition *compiled,
                      AfDefinition__CharactersEntry *entry, af_arena *arena)
{
    af_resolved resolved;
    if (!af_resolve(scratch, compiled, entry->value, false, &resolved, &(af_error){0}))
        return;
    if (resolved.vary > 0) {
        af_traits traits = af_resolved_traits(scratch, compiled, &resolved,
                                              af_name_intern(&scratch->names, entry->key));
        af_traits_pin(entry->value, &traits, arena);
    }
    af_profile_release(&scratch->names, resolved.profile);
}

void af_alias_keep_traits(const af_aliaser *aliaser, AfDefinition *definition, af_arena *arena)
{
    size_t first = 0;
    while (first < definition->n_characters && !is_aliased(aliaser, definition->characters[first]))
        first++;
    if (first == definition->n_characters)
        return;
    af_world *scratch = af_world_create("", aliaser->world->names.key);
    af_definition *compiled = af_definition_compile(scratch, definition, false, &(af_error){0});
    for (size_t i = first; compiled && i < definition->n_characters; i++)
        if (is_aliased(aliaser, definition->characters[i]))
            write_out(scratch, compiled, definition->characters[i], arena);
    if (compiled)
        af_definition_free(&scratch->names, compiled);
    af_world_destroy(scratch);
}
