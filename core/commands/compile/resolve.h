/* Works out what a character's overrides come to on top of its archetype, under a given
 * definition. */
#pragma once

#include "core/world/overrides.h"

/* The caller releases `resolved->profile`. For `strict`, see af_profile_compile. */
bool af_resolve(af_world *world, const af_definition *definition, const AfProfile *own, bool strict,
                af_resolved *resolved, af_error *error);
/* As af_overrides_intern, and resolved under the world's definition; 0 if that fails. */
uint32_t af_overrides_make(af_world *world, const AfProfile *own, bool strict, af_error *error);
