/* Lists a world's characters a page at a time: all of them, a sample, or those that a search
 * finds. It changes nothing. A search examines a bounded slice, and returns a cursor for the
 * rest. */
#pragma once

#include "core/world/world.h"

/* The reply is in the arena, and its names point into the world. May pause: see af_afford. */
AfListing *af_list(af_world *world, const AfList *request, af_arena *arena, af_error *error);
