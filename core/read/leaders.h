/* Picks the members who stand out in a group: by their ties, then by having a label, and then by
 * how many characters know of them. */
#pragma once

#include "core/world/world.h"

void af_leaders_show(af_world *world, af_name group, size_t limit, AfIntroduction *shown,
                     af_arena *arena);
