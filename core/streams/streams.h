/* Gives each stream that has work its turn, within the world's budget. Streams only read a world
 * and are not stored, so opening or closing one changes neither its state nor a replay. */
#pragma once

#include "core/streams/outbox.h"
#include "core/world/world.h"

/* The world time at which a stream next needs attention, or AF_NEVER. */
int64_t af_streams_due(const af_world *world);
/* False if the budget ran out first. `served` is set if anything was done. */
bool af_streams_serve(af_world *world, bool *served);
void af_streams_free(af_world *world);
