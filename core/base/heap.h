/* A priority queue of small ids, ordered by when each is due. An id is in it at most once.
 * Ties are broken by a number that the caller gives, so that the order need not depend on
 * ids. */
#pragma once

#include "core/base/map.h"

#define AF_NEVER INT64_MAX

typedef struct {
    int64_t due;
    uint64_t order; /* Breaks ties. */
    uint32_t id;
} af_due;

/* All zeroes is empty. */
typedef struct {
    AF_ARRAY(af_due) entries;
    af_ids places; /* By id, from 1. */
} af_heap;

/* Adds the id or moves it; AF_NEVER takes it out. */
void af_heap_set(af_heap *heap, uint32_t id, int64_t due, uint64_t order);
void af_heap_free(af_heap *heap);

/* Due AF_NEVER when the heap is empty. */
static inline af_due af_heap_first(const af_heap *heap)
{
    return heap->entries.count ? heap->entries.items[0] : (af_due){.due = AF_NEVER};
}
