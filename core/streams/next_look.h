/* Works out when a stream must next look at a character that nothing touches, as its feelings
 * fade, its mood steps and its memories weaken. A character at rest is not scheduled, and so
 * costs nothing. */
#pragma once

#include "core/streams/observers.h"

/* After a look: schedules the next, by when a level could have moved by `margin`, or removes it. */
void af_interest_schedule(af_world *world, uint32_t id, double margin);
