/* Answers what everyone thinks of a name, and what they remember of its deeds. */
#pragma once

#include "core/world/world.h"

/* NULL on failure, or to pause: see af_afford. */
AfReputation *af_find_reputation(af_world *world, const AfFindReputation *asked, af_arena *arena,
                                 af_error *error);
