#include "core/rules/secrets/sightings.h"

#include <string.h>

#include "core/rules/memory/memory.h"
#include "core/world/deed_ids.h"

/* From the first bond that has any, since each actor's has them all. */
static void copy_traces(const af_world *world, af_name who, af_name id, af_sightings *found)
{
    AF_BOND_SCOPE(world);
    const af_deed_id *deed = af_deed_id_find(world, id);
    found->count = 0;
    for (size_t i = 0; !found->count && i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, who, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond)
            if (trace->id == id)
                AF_PUSH(found) = (af_sighting){*trace, af_happened_ms(world, trace)};
    }
}

bool af_sightings_find(af_world *world, af_name id, af_sightings *found)
{
    const af_map *index = af_index_get(&world->derived.knowers, id);
    if (!af_afford(world, index->count))
        return false;
    af_ids knowers = {0};
    af_map_keys(index, &knowers);
    af_name best = 0;
    size_t most = 0;
    AF_EACH (who, &knowers) { /* They come in no particular order. */
        copy_traces(world, *who, id, found);
        if (found->count > most ||
            (found->count == most && strcmp(af_text(world, *who), af_text(world, best)) < 0)) {
            best = *who;
            most = found->count;
        }
    }
    free(knowers.items);
    copy_traces(world, best, id, found);
    AF_EACH (seen, found) {
        seen->trace.account = 0;
        af_names_hold(&world->names, seen->trace.names, AF_TRACE_NAMES);
    }
    return true;
}

void af_sightings_free(af_world *world, af_sightings *sightings)
{
    AF_EACH (seen, sightings)
        af_names_drop(&world->names, seen->trace.names, AF_TRACE_NAMES);
    free(sightings->items);
}
