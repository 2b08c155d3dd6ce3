#include "core/base/heap.h"

#include <assert.h>
#include <stdlib.h>

static bool before(af_due a, af_due b)
{
    return a.due != b.due ? a.due < b.due : a.order < b.order;
}

static void put(af_heap *heap, size_t at, af_due entry)
{
    heap->entries.items[at] = entry;
    heap->places.items[entry.id] = at + 1;
}

static void sift(af_heap *heap, size_t at, af_due entry)
{
    const af_due *entries = heap->entries.items;
    for (; at && before(entry, entries[(at - 1) / 2]); at = (at - 1) / 2)
        put(heap, at, entries[(at - 1) / 2]);
    for (size_t child; (child = 2 * at + 1) < heap->entries.count; at = child) {
        child += child + 1 < heap->entries.count && before(entries[child + 1], entries[child]);
        if (!before(entries[child], entry))
            break;
        put(heap, at, entries[child]);
    }
    put(heap, at, entry);
}

void af_heap_set(af_heap *heap, uint32_t id, int64_t due, uint64_t order)
{
    while (heap->places.count <= id)
        AF_PUSH(&heap->places) = 0;
    size_t place = heap->places.items[id];
    assert(!place || heap->entries.items[place - 1].id == id);
    af_due entry = {due, order, id};
    if (due != AF_NEVER) {
        if (!place)
            AF_PUSH(&heap->entries) = entry;
        sift(heap, (place ? place : heap->entries.count) - 1, entry);
    } else if (place) {
        heap->places.items[id] = 0;
        af_due last = heap->entries.items[--heap->entries.count];
        if (last.id != id)
            sift(heap, place - 1, last);
    }
}

void af_heap_free(af_heap *heap)
{
    free(heap->entries.items);
    free(heap->places.items);
}
