/* The checks that a world from a save needs beyond those of loading. A data folder is the daemon's
 * own, but anyone may have written a save, and its world will run beside others. The checks must
 * allow all that an engine can write. */
#pragma once

#include "core/base/record.h"
#include "core/world/types/handle.h"

/* UTF-8 with no NUL, and not empty. */
bool af_text_is_sound(af_reader text);
bool af_world_vet(const af_world *world);
