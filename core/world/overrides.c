#include "core/world/overrides.h"

#include <assert.h>
#include <string.h>

#include "core/base/noise.h"

void af_overrides_fill(af_world *world, uint32_t id, const uint8_t *bytes, size_t size)
{
    *af_overrides_at(world, id) = (af_overrides){.size = size, .bytes = af_copy(bytes, size)};
    af_map_add(&world->derived.overrides_by_hash, af_names_hash(&world->names, bytes, size), id);
}

static uint32_t find(const af_world *world, const af_buffer *packed)
{
    uint32_t hash = af_names_hash(&world->names, packed->bytes, packed->size);
    for (const af_slot *slot = NULL;
         (slot = af_map_find(&world->derived.overrides_by_hash, hash, slot));) {
        const af_overrides *overrides = af_overrides_at(world, slot->value);
        if (overrides->size == packed->size &&
            memcmp(overrides->bytes, packed->bytes, overrides->size) == 0)
            return slot->value;
    }
    return 0;
}

uint32_t af_overrides_intern(af_world *world, const AfProfile *own)
{
    AfProfile keys = *own;
    keys.has_count_case = 0;
    af_buffer packed = {0};
    af_buffer_pack(&packed, &keys.base);
    uint32_t id = find(world, &packed);
    if (!id) {
        id = af_table_add(&world->overrides);
        af_overrides_fill(world, id, packed.bytes, packed.size);
    }
    af_buffer_free(&packed);
    af_overrides_hold(world, id);
    return id;
}

void af_overrides_hold(af_world *world, uint32_t overrides)
{
    af_overrides_at(world, overrides)->holders++;
}

void af_overrides_release(af_world *world, uint32_t overrides)
{
    assert(af_overrides_at(world, overrides)->holders);
    if (--af_overrides_at(world, overrides)->holders)
        return;
    af_overrides *gone = af_table_edit(&world->overrides, overrides);
    af_map_remove(&world->derived.overrides_by_hash,
                  af_names_hash(&world->names, gone->bytes, gone->size), overrides);
    af_profile_release(&world->names, gone->resolved.profile);
    free(gone->bytes);
    af_table_drop(&world->overrides, overrides);
}

AfProfile *af_overrides_keys(const af_world *world, uint32_t overrides, af_arena *arena)
{
    const af_overrides *stored = af_overrides_at(world, overrides);
    return af_arena_unpack_trusted(arena, &af_profile__descriptor, stored->bytes, stored->size);
}

af_traits af_resolved_traits(const af_world *world, const af_definition *definition,
                             const af_resolved *resolved, af_name who)
{
    const char *first = af_catalog_get(&definition->first_names, who),
               *name = first ? first : af_text(world, who);
    af_traits traits = resolved->traits;
    for (int i = 0; i < AF_TRAITS && resolved->vary > 0; i++) {
        double offset =
            (2 * af_noise(definition->seed, name, AF_NOISE_TRAIT, i) - 1) * resolved->vary;
        traits.trait[i] = (float)af_clamp(traits.trait[i] + offset, -1, 1);
    }
    return traits;
}
