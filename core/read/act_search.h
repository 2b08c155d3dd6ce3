/* Finds the acts that a world can use, by their names, keywords and words. */
#pragma once

#include "core/world/world.h"

/* Pays for their playing too, which is left to commands/act_trials.h. NULL on an error or a pause.
 */
AfFoundActs *af_find_acts(af_world *world, const AfFindActs *asked, af_arena *arena,
                          af_error *error);
/* Those that are done by saying them. NULL on a pause. */
AfFoundActs *af_spoken_acts(af_world *world, af_arena *arena);
