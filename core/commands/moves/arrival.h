/* Takes in a character from another world. The same arrival may be sent more than once, and is
 * applied only once. One who is coming home is never refused for its name: it gets a number if
 * that is taken. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

/* Whether a character could move here from that world now. */
bool af_world_admits(const af_world *world, const char *who, const char *from_world,
                     af_error *error);
/* Applies a Transfer.arrive. May pause: see af_afford. */
bool af_arrive(af_world *world, const AfTransfer *request, af_arena *arena, af_error *error);
/* One who was visiting that world has ended there. */
void af_stop_waiting(af_world *world, const char *text, const char *from_world);
