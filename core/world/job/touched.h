/* The list of what has changed, for streams to drain. Stored state calls nothing above it: it
 * adds to this list, and the job hands the list to the streams after each event and each
 * timer. So the list is empty between jobs. Until a world has a stream, nothing is listed. */
#pragma once

#include "core/world/types/state.h"

void af_touched_add(af_world *world, af_touch touch);

/* A character's bond with `subject` may have changed. */
static inline void af_world_touch_bond(af_world *world, af_name name, af_name subject)
{
    if (world->touched.watched)
        af_touched_add(world, (af_touch){AF_TOUCH_CHANGED, name, subject});
}

/* Something about a character may have changed. */
static inline void af_world_touch(af_world *world, af_name name)
{
    af_world_touch_bond(world, name, 0);
}

/* What anyone thinks of this name, and it of them, may have changed; with 0, of any name. */
static inline void af_world_reconsider(af_world *world, af_name name)
{
    if (world->touched.watched)
        af_touched_add(world, (af_touch){AF_TOUCH_RECONSIDERED, name, 0});
}

/* It has died, or lives again. */
static inline void af_world_touch_fate(af_world *world, af_name name)
{
    if (world->touched.watched)
        af_touched_add(world, (af_touch){AF_TOUCH_FATE, name, 0});
}

/* How many of a name's holders are entries of the list. */
uint32_t af_touched_holding(const af_world *world, af_name name);
/* Empties the list, once it has been read. */
void af_touched_clear(af_world *world);
