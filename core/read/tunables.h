/* What an editor needs to know of a world besides its file. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "core/world/world.h"

/* NULL if the job has paused. */
AfTunables *af_tunables(af_world *world, af_arena *arena);
