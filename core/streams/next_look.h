/* Works out when a stream must next look at a character that nothing touches, as its feelings
 * fade, its mood steps and its memories weaken. A character at rest is not scheduled, and so
 * costs nothing. */
#pragma once

#include "core/streams/observers.h"

/* After a look: schedules the next, or removes the interest. It comes when a passing feeling could
 * have moved by `margin`, and within steady_ms, for which see drift.h. */
void af_interest_schedule(af_world *world, uint32_t id, double margin, double steady_ms);
/* Brings the next look forward, if it is further off than that. */
void af_interest_hasten(af_world *world, uint32_t id, double steady_ms);
