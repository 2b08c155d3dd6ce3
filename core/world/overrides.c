#include "core/world/overrides.h"

#include <string.h>

#include "core/base/noise.h"
#include "core/world/appendix.h"
#include "core/world/world.h"
#include "proto/wire/check.h"

static void fill(af_world *world, uint32_t id, const uint8_t *bytes, size_t size)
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
        fill(world, id, packed.bytes, packed.size);
    }
    af_buffer_free(&packed);
    af_overrides_hold(world, id);
    return id;
}

uint32_t af_overrides_make(af_world *world, const AfProfile *own, bool strict, af_error *error)
{
    af_resolved resolved;
    if (!af_resolve(world, world->definition, own, strict, &resolved, error))
        return 0;
    uint32_t id = af_overrides_intern(world, own);
    af_overrides *overrides = af_overrides_at(world, id);
    if (overrides->resolved.profile)
        af_profile_release(&world->names, resolved.profile);
    else
        overrides->resolved = resolved;
    return id;
}

void af_overrides_hold(af_world *world, uint32_t overrides)
{
    af_overrides_at(world, overrides)->holders++;
}

void af_overrides_release(af_world *world, uint32_t overrides)
{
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

static bool adds_only_traits(const AfProfile *own)
{
    AfProfile rest = *own;
    rest.archetype = NULL;
    rest.personality = NULL;
    rest.has_count_case = 0;
    rest.has_vary_case = 0;
    return af_profile__get_packed_size(&rest) == 0;
}

bool af_resolve(af_world *world, const af_definition *definition, const AfProfile *own, bool strict,
                af_resolved *resolved, af_error *error)
{
    *resolved = (af_resolved){0};
    if (*own->extends)
        return af_fail_at(error, "extends", AF_CODE_INVALID,
                          "a character names its parent with `archetype`");
    const af_archetype *parent =
        *own->archetype
            ? af_catalog_require(&world->names, &definition->archetypes, own->archetype, error)
            : &definition->plain;
    if (!parent)
        return af_within(error, "archetype");
    if (!af_check_traits(own, error))
        return false;
    af_traits_read(&resolved->traits, parent->merged->personality, error);
    af_traits_read(&resolved->traits, own->personality, error);
    const AfProfile *varied = own->has_vary_case ? own : parent->merged;
    resolved->vary = varied->has_vary_case ? varied->vary : 0;
    resolved->archetype = parent->name;
    if (adds_only_traits(own)) {
        resolved->profile = parent->profile;
        resolved->profile->holders++;
        return true;
    }
    af_arena arena = {0};
    resolved->profile =
        af_profile_compile(world, definition, af_inherit(&arena, parent, own), strict, error);
    af_arena_free(&arena);
    return resolved->profile;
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

/* Its keys as a piece, then the outlook that they come to. */
static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    const af_overrides *overrides = item;
    af_piece_append(out, overrides->bytes, overrides->size);
    af_attitudes_encode(&overrides->resolved.profile->attitudes, out);
    af_append_profile(overrides->resolved.profile, out);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_reader keys;
    if (!af_read_piece(in, &keys))
        return false;
    fill(world, id, keys.bytes, keys.size);
    in->size = 0;
    af_arena arena = {0};
    af_error error;
    const AfProfile *own = af_overrides_keys(world, id, &arena);
    bool ok =
        own && af_check_message(&own->base, &error) && world->definitions.count &&
        af_resolve(world, world->definition, own, false, &((af_overrides *)item)->resolved, &error);
    af_arena_free(&arena);
    return ok;
}

static void destroy(void *item)
{
    af_overrides *overrides = item;
    af_profile_release(NULL, overrides->resolved.profile);
    free(overrides->bytes);
}

const af_table_type af_overrides_type = {
    sizeof(af_overrides), AF_PAGE_SHIFT_MAX, false, encode, decode, destroy};
