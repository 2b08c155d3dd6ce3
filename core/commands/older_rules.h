/* Replays an event that older rules acknowledged. The present rules may have remembered more of the
 * commands before it, or less. What is remembered gives way to the event, and an event about
 * something that has been forgotten does nothing. */
#pragma once

#include "core/world/world.h"

/* False if it is refused all the same. The job's budget must be unlimited. */
bool af_apply_as_acknowledged(af_world *world, const AfEvent *event);
