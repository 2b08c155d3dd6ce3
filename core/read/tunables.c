#include "core/read/tunables.h"

enum { BUILT_IN_UNITS = 1000 };

static void list_values(const af_world *world, AfTunables *tunables, af_arena *arena)
{
    bool has_standard = af_standard_act_after(world->definition->includes, NULL);
    for (const char *const *value = af_standard_values(); has_standard && *value; value++)
        AF_APPEND(arena, tunables, values) = (char *)*value;
    AF_EACH (own, &world->definition->values.entries)
        if (!has_standard || !af_is_standard_value(af_text(world, own->name)))
            AF_APPEND(arena, tunables, values) = af_text(world, own->name);
}

static void list_ties(const af_tie_kinds *kinds, AfTunables *tunables, af_arena *arena)
{
    AF_EACH (kind, kinds) {
        AfTunables__TiesEntry *entry = AF_NEW(arena, tunables__ties_entry);
        entry->key = (char *)kind->name;
        entry->value = AF_NEW(arena, tie_kind);
        entry->value->other = (char *)kind->inverse->name;
        AF_APPEND(arena, tunables, ties) = entry;
    }
}

AfTunables *af_tunables(af_world *world, af_arena *arena)
{
    const af_definition *definition = world->definition;
    if (!af_afford(world, BUILT_IN_UNITS + (int64_t)definition->values.entries.count))
        return NULL;
    AfTunables *tunables = AF_NEW(arena, tunables);
    af_constants_list(tunables, arena);
    list_values(world, tunables, arena);
    list_ties(&definition->ties, tunables, arena);
    tunables->included =
        (AfDefinition *)af_lay_on_parts(definition->includes, AF_NEW(arena, definition), arena);
    return tunables;
}
