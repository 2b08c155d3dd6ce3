#include "core/world/store/bond_heap.h"

#include <string.h>

enum {
    STEP_BYTES = 8,
    SIZES = 64,
    LOOSE_MAX = 16384, /* A world with fewer bonds takes no pages, which would be mostly empty. */
};

/* A bond follows the name of its owner. A hole has none, and nor has a bond that is in no page. */
typedef struct hole {
    af_name owner;
    struct hole *next, **link;
} hole;

typedef struct af_slot_size {
    AF_ARRAY(uint8_t *) pages;
    hole *holes;
    size_t hole_count;
} slot_size;

static size_t bytes_of(size_t size)
{
    return sizeof(hole) + size * STEP_BYTES;
}

static size_t size_for(size_t packed_bytes)
{
    size_t bytes = AF_GREATER(sizeof(af_name) + packed_bytes, sizeof(hole));
    return (bytes - sizeof(hole) + STEP_BYTES - 1) / STEP_BYTES;
}

static size_t slots_per_page(size_t size)
{
    return (AF_BOND_PAGE_BYTES - AF_PACKED_SLACK) / bytes_of(size);
}

static bool is_sparse(const af_bond_heap *heap, size_t size)
{
    const slot_size *slots = &heap->sizes[size];
    return slots->hole_count * bytes_of(size) > (2 + slots->pages.count / 32) * AF_BOND_PAGE_BYTES;
}

static void add_hole(slot_size *slots, void *slot)
{
    hole *new = slot;
    *new = (hole){0, slots->holes, &slots->holes};
    if (new->next)
        new->next->link = &new->next;
    slots->holes = new;
    slots->hole_count++;
}

static uint8_t *fill_hole(slot_size *slots, hole *filled)
{
    *filled->link = filled->next;
    if (filled->next)
        filled->next->link = filled->link;
    slots->hole_count--;
    return (uint8_t *)filled;
}

static uint8_t *take_slot(af_bond_heap *heap, size_t size)
{
    if (!heap->sizes)
        heap->sizes = af_alloc(SIZES * sizeof *heap->sizes);
    slot_size *slots = &heap->sizes[size];
    if (!slots->holes) {
        uint8_t *page = AF_PUSH(&slots->pages) = af_realloc(NULL, AF_BOND_PAGE_BYTES);
        for (size_t i = slots_per_page(size); i-- > 0;)
            add_hole(slots, page + i * bytes_of(size));
    }
    return fill_hole(slots, slots->holes); /* NOLINT(clang-analyzer-core.NullDereference) */
}

static af_name owner_of(const uint8_t *slot)
{
    af_name owner;
    memcpy(&owner, slot, sizeof owner);
    return owner;
}

af_packed *af_bond_heap_add(af_bond_heap *heap, af_name owner, af_reader packed)
{
    size_t size = size_for(packed.size);
    bool is_loose = size >= SIZES || heap->count < LOOSE_MAX;
    uint8_t *slot = is_loose ? af_realloc(NULL, sizeof owner + packed.size + AF_PACKED_SLACK)
                             : take_slot(heap, size);
    heap->count++;
    memcpy(slot, &(af_name){is_loose ? 0 : owner}, sizeof owner);
    return memcpy(slot + sizeof owner, packed.bytes, packed.size);
}

static void free_slot(af_bond_heap *heap, af_packed *packed)
{
    uint8_t *slot = packed - sizeof(af_name);
    if (!owner_of(slot)) {
        free(slot);
        return;
    }
    size_t size = size_for(af_packed_size(packed));
    add_hole(&heap->sizes[size], slot);
    heap->sparse |= (uint64_t)is_sparse(heap, size) << size;
}

void af_bond_heap_remove(af_bond_heap *heap, af_name owner, af_packed *packed)
{
    heap->count--;
    if (owner <= heap->last_pinned && owner >= heap->first_pinned)
        AF_PUSH(&heap->removed) = packed;
    else
        free_slot(heap, packed);
}

void af_bond_heap_pin(af_bond_heap *heap, af_name first, af_name last)
{
    heap->first_pinned = first;
    heap->last_pinned = last;
}

void af_bond_heap_unpin(af_bond_heap *heap)
{
    AF_EACH (packed, &heap->removed)
        free_slot(heap, *packed);
    free(heap->removed.items);
    *heap = (af_bond_heap){.sizes = heap->sizes, .sparse = heap->sparse, .count = heap->count};
}

static void empty_last_page(af_bond_heap *heap, size_t size, af_bond_mover *moved, void *context)
{
    slot_size *slots = &heap->sizes[size];
    size_t bytes = bytes_of(size);
    uint8_t *page = slots->pages.items[--slots->pages.count],
            *end = page + slots_per_page(size) * bytes;
    for (uint8_t *slot = page; slot < end; slot += bytes)
        if (!owner_of(slot))
            fill_hole(slots, (hole *)slot);
    for (uint8_t *slot = page; slot < end; slot += bytes) {
        if (owner_of(slot)) {
            uint8_t *to = memcpy(fill_hole(slots, slots->holes), slot, bytes);
            moved(context, owner_of(slot), slot + sizeof(af_name), to + sizeof(af_name));
        }
    }
    free(page);
}

void af_bond_heap_compact(af_bond_heap *heap, af_bond_mover *moved, void *context)
{
    for (; heap->sparse; heap->sparse &= heap->sparse - 1)
        for (size_t size = __builtin_ctzll(heap->sparse); is_sparse(heap, size);)
            empty_last_page(heap, size, moved, context);
}

void af_bond_heap_abandon(af_packed *packed)
{
    if (!owner_of(packed - sizeof(af_name)))
        free(packed - sizeof(af_name));
}

void af_bond_heap_free(af_bond_heap *heap)
{
    for (size_t size = 0; heap->sizes && size < SIZES; size++) {
        AF_EACH (page, &heap->sizes[size].pages)
            free(*page);
        free(heap->sizes[size].pages.items);
    }
    free(heap->sizes);
}
