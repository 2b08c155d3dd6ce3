/* Characters learn who is behind a name. What they hold of it passes to him, and so does whatever
 * they later see or hear of it. */
#pragma once

#include "core/world/world.h"

bool af_unmask(af_world *world, const AfUnmask *event, af_error *error);
