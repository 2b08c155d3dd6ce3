/* The memory of near bonds. A world's bonds all grow together, and an allocator that cannot move
 * them would leave each size that they pass through mostly empty. So each size has pages of its
 * own here, and when it has many holes its last page is emptied into them. */
#pragma once

#include "core/world/store/packing.h"
#include "core/world/types/state.h"

enum { AF_BOND_PAGE_BYTES = 14336 }; /* jemalloc adds 4 kB to anything larger. */

/* Returns a copy. */
af_packed *af_bond_heap_add(af_bond_heap *heap, af_name owner, af_reader packed);
void af_bond_heap_remove(af_bond_heap *heap, af_name owner, af_packed *packed);

/* Until it is unpinned, the bytes of those owners' bonds outlast their removal. */
void af_bond_heap_pin(af_bond_heap *heap, af_name first, af_name last);
void af_bond_heap_unpin(af_bond_heap *heap);

typedef void af_bond_mover(void *context, af_name owner, const af_packed *from, af_packed *to);
/* Call when `heap->sparse` is not 0, nothing is pinned, and only the owners point to any bond. */
void af_bond_heap_compact(af_bond_heap *heap, af_bond_mover *moved, void *context);

/* When the whole world goes: first this for each bond, and then the heap. */
void af_bond_heap_abandon(af_packed *packed);
void af_bond_heap_free(af_bond_heap *heap);
