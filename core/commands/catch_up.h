/* Brings a world up to the time of its latest stamp, by running each timer that is due at
 * that timer's own world time. A new kind of timer gets its handler here. */
#pragma once

#include <stdbool.h>

#include "core/world/types/handle.h"

/* Runs the timers up to the latest stamp, and sets the time. False if the job must pause. */
bool af_world_catch_up(af_world *world);
