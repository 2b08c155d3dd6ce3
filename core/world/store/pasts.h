/* What an open snapshot has yet to write of the bond stores that have changed since it began. Under
 * load nearly all change at once, and to copy them whole would double the world. So a store keeps
 * only the order of its near bonds, and the old bytes of each as it changes. */
#pragma once

#include "core/world/store/bond_store.h"

extern const af_table_type af_pasts_type;

/* Call before a store that the snapshot still needs is changed. */
void af_past_begin(af_world *world, af_name who, const af_bond_store *store);
/* Call before the near bond in that place is replaced or removed. */
void af_past_keep(af_world *world, af_name who, const af_bond_store *store, size_t place);
/* Writes a store as it was, and lets go of its past. False if it has none. */
bool af_past_encode(void *owner, af_name who, af_buffer *out);
