/* Gives a world's definition back as it was authored or, on request, with its present cast. What
 * it returns can be applied as it is. It changes nothing. */
#pragma once

#include "core/world/world.h"

/* May pause: see af_afford. */
AfDefinition *af_export(af_world *world, const AfExport *request, af_arena *arena);
/* A character's entry in an export of the cast. */
AfProfile *af_present_profile(const af_world *world, af_name name, af_arena *arena);
