/* Chooses among a decision's options, by weighing the value of each outcome by its chance as the
 * character's mood colours it. Choosing changes nothing, and a decision may not depend on
 * another choice. */
#pragma once

#include "core/world/world.h"

/* A pure read of the decision of that name. May pause: see af_afford. */
AfChoice *af_choose(af_world *world, af_name who, af_name other, af_name name, bool in_mind,
                    af_arena *arena, af_error *error);
