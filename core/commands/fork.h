/* A fork is a copy of a world to try things on. It is unsaved, its clock is manual, and it has
 * no dealings with the worlds that the original's characters came from or went to. This is part
 * of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include <stdint.h>

#include "core/world/types/handle.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

/* For a copy of another world, which gets that name. */
void af_world_make_fork(af_world *world, const char *name, int64_t wall_ms);
