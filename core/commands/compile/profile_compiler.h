/* Checks an authored profile and turns it into an af_profile. A profile that fails holds no
 * names afterwards. */
#pragma once

#include "core/world/types/state.h"

/* `given` has its parents merged in. Unless `strict`, acts and groups that the definition lacks are
 * passed over: a designer may remove what a spawned character names. */
af_profile *af_profile_compile(af_world *world, const af_definition *definition,
                               const AfProfile *given, bool strict, af_error *error);
