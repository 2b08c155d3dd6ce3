/* Answers who told whom of one deed. The tree is made of the chains of tellers in memories, so each
 * who knows of the deed has one place in it, whatever has since become of its tellers. */
#pragma once

#include "core/world/world.h"

/* NULL on failure, or to pause: see af_afford. */
AfRumour *af_find_rumour(af_world *world, const AfFindRumour *asked, af_arena *arena,
                         af_error *error);
