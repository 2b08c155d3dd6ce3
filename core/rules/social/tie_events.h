/* The events that make and end a tie, and the heartbreak of a parting. */
#pragma once

#include "core/world/world.h"

bool af_tie_event(af_world *world, const AfTieChange *change, af_error *error);
bool af_untie_event(af_world *world, const AfTieChange *change, af_error *error);
