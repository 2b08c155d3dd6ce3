/* A fork is a copy of a world to try things on. It is unsaved, its clock is manual, and it has
 * no dealings with the worlds that the original's characters came from or went to. This is part
 * of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/record.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

/* Fills an empty world from the pieces of another's whole snapshot. */
bool af_world_load_fork(af_world *world, const af_reader *pieces, size_t count, int64_t wall_ms);
