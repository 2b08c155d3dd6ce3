/* A character's overrides are the profile keys that its designer or the game gave it, on top
 * of its archetype. Characters with equal keys share one item, which counts its holders.
 * Overrides that add nothing but traits share their archetype's profile. */
#pragma once

#include "core/world/types/state.h"

/* What overrides come to under one definition. */
typedef struct {
    af_profile *profile;
    af_traits traits;
    float vary;
    af_name archetype;
} af_resolved;

typedef struct {
    af_resolved resolved; /* No profile while `apply` is still checking it. */
    uint32_t holders;
    uint32_t size;
    uint8_t *bytes; /* The encoded Profile. */
} af_overrides;

static inline af_overrides *af_overrides_at(const af_world *world, uint32_t id)
{
    return af_table_at(&world->overrides, id);
}

/* Holds the overrides with these keys, adding them unresolved if they are new. */
uint32_t af_overrides_intern(af_world *world, const AfProfile *own);
/* Gives a new item of the table its encoded keys. */
void af_overrides_fill(af_world *world, uint32_t id, const uint8_t *bytes, size_t size);
void af_overrides_hold(af_world *world, uint32_t overrides);
void af_overrides_release(af_world *world, uint32_t overrides);
AfProfile *af_overrides_keys(const af_world *world, uint32_t overrides, af_arena *arena);

/* Their traits, varied by the seed and the name. */
af_traits af_resolved_traits(const af_world *world, const af_definition *definition,
                             const af_resolved *resolved, af_name who);
