/* Turns the world's list of what has changed into work for the streams that care. It only queues
 * their interests: nothing is read or sent until they are served. Its cost follows the number of
 * streams that look at the changed name. */
#pragma once

#include "core/world/world.h"

/* Takes in the world's list of the touched, and empties it. */
void af_streams_drain(af_world *world);
/* How many of a name's holders are streams, or touches that they have yet to take in. */
uint32_t af_streams_holding(const af_world *world, af_name name);
