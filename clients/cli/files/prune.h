/* Takes a mistake out of a world, so that `check` can go on to the next. */
#pragma once

#include "clients/cli/files/source.h"

/* Removes the key at fault from the world's trees. False, with nothing removed, if other keys may
 * rest on it, since their mistakes would then be false ones. */
bool af_world_prune(af_written_world *world, const af_fault *fault);
