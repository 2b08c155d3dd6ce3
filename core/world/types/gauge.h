/* How the daemon tells a world how much memory is left. The engine measures nothing itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/world/types/handle.h"

/* Reads how many more bytes the process may take. It is called by whichever thread has the world.
 */
typedef struct {
    size_t (*read)(const void *context);
    const void *context;
} af_gauge;

/* Before each job and each pump, if memory is capped. `is_full`: it was at the cap when last read.
 */
void af_world_meter(af_world *world, af_gauge gauge, bool is_full);
