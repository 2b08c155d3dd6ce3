/* Someone does something, and each who perceives it appraises it in their own role. */
#pragma once

#include "core/world/world.h"

bool af_deed(af_world *world, const AfDeed *deed, af_error *error);
