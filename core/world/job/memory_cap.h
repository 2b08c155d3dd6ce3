/* Keeps a world within the daemon's cap on memory. An event that does not fit is refused, and
 * a turn of gossip is left out; a run of such turns is a lull. Refusals and lulls go into the
 * journal, so a replay measures nothing and comes out the same. */
#pragma once

#include "core/world/types/state.h"

/* About the most that one character grows by in one event: the feelings and concerns of a grave
 * deed, a bond store and a memory. */
enum { AF_BYTES_PER_TOUCH = 832, AF_LULLS_MAX = 16 };
/* For each note beyond that: an array of them doubles, and some are entered in an index. */
enum { AF_BYTES_PER_NOTE = 112 };

/* Call before changing anything, with a guess at how much will be allocated. Fails if that does not
 * fit. */
bool af_memory_cap_check(af_world *world, size_t bytes, af_error *error);
/* For what has been allocated already. */
void af_memory_cap_spend(af_world *world, size_t bytes);
/* Brackets an event that frees memory, which always fits. */
void af_memory_cap_waive(af_world *world, bool waived);

/* Whether this turn of gossip is taken. One that is not becomes part of a lull. */
bool af_memory_cap_allows_turn(af_world *world, const af_timer *turn);
/* Moves the lulls since the last command into the answer to this one. */
void af_memory_cap_hand_over_lulls(af_world *world, AfReply *answer, af_arena *arena);
