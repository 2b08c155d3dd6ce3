/* Characters learn who did a hidden deed. */
#pragma once

#include "core/world/world.h"

/* All who know of it. */
bool af_reveal(af_world *world, const char *id, af_error *error);
/* Only these. One who has not heard of the deed learns the whole of it. */
bool af_reveal_to(af_world *world, const AfReveal *event, af_error *error);
