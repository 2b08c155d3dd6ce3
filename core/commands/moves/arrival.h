/* Takes in a character from another world. The same arrival may be sent more than once, and is
 * applied only once. One who is coming home is never refused for its name: it gets a number if
 * that is taken. This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/base/names.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

/* Whether a character of that name could arrive now, as that Transfer has it. */
bool af_world_admits(const af_world *world, const char *who, const AfTransfer *request,
                     af_error *error);
/* Applies a Transfer.arrive. May pause: see af_afford. */
bool af_arrive(af_world *world, const AfTransfer *request, af_arena *arena, af_error *error);
/* Makes a character of a parcel, with a number added to its name if that is taken. 0 if it cannot.
 */
af_name af_take_in(af_world *world, af_reader parcel, const char *given, bool is_name_taken,
                   af_arena *arena);
/* One who was visiting that world is not coming back. `serial` is given if it was removed there. */
void af_stop_waiting(af_world *world, const char *text, const char *from_world, uint64_t serial);
