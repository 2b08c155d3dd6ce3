/* A world that replaces none has no present to follow, so it asks the other worlds whom they have.
 * The question and the answer are in succession.h. Its own book comes from a save, and so counts
 * only where they confirm it: nobody is sent to a world that does not expect it. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"

/* Takes out those who were found, and wakes the rest of the absent. Fills in `stayed_away`. */
void af_search_settle(af_world *next, const AfFound *found, AfRestored *report, af_arena *arena);
