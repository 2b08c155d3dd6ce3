/* Near bonds lie all over memory, and gathering them is most of a snapshot's work. So a busy world
 * lends a run of its stores: it lists where their bonds lie, and neither moves nor frees those
 * until it takes the loan back. Meanwhile one thread may read the loan while another has the world.
 */
#pragma once

#include "core/world/store/packing.h"
#include "core/world/types/state.h"

/* Lends the stores that the snapshot needs next, up to about so many bonds. False if it has to stop
 * short, as at one that has been copied whole. It must have no loan. */
bool af_loan_make(af_world *world, size_t bonds);

/* These two touch nothing but the loan. */
bool af_loan_is_unread(const af_world *world);
/* Adds records until there are about `size` bytes. */
void af_loan_read(const af_world *world, size_t size, af_buffer *records);

/* Does nothing if it has none. */
void af_loan_take_back(af_world *world);
