/* Estimates a snapshot's size before it is taken, so that the daemon can tell when one is worth
 * writing. It changes nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/world/types/handle.h"

/* In bytes, from a few items of each table: of what has changed or, if `whole`, of everything. */
uint64_t af_snapshot_estimate(const af_world *world, bool whole);
