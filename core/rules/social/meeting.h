/* Characters meet someone, alive or dead. */
#pragma once

#include "core/world/world.h"

bool af_meet(af_world *world, const AfMeet *event, af_error *error);
