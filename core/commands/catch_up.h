/* Brings a world up to the time of its latest stamp, by running each timer that is due at
 * that timer's own world time. A new kind of timer gets its handler here. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/world/types/handle.h"

/* Call at the start of a job. Unless `unserved_ms` is 0, the turns of gossip from that world time
 * on get about a second of work in all, and the rest are left out. So a large world soon answers
 * again however long it was down. */
void af_catch_up_prepare(af_world *world, int64_t unserved_ms);
/* Runs the timers up to the latest stamp, and sets the time. False if the job must pause. */
bool af_world_catch_up(af_world *world);
