#include "core/base/map.h"

#include <assert.h>
#include <stdlib.h>

static void place(af_map *map, af_slot slot)
{
    uint32_t at = af_map_home(map, slot.key);
    while (map->slots[at].value)
        at = (at + 1) & map->mask;
    map->slots[at] = slot;
}

static void grow(af_map *map)
{
    af_map old = *map;
    map->mask = old.slots ? 2 * old.mask + 1 : 3;
    map->slots = af_alloc(((size_t)map->mask + 1) * sizeof *map->slots);
    for (size_t i = 0; old.slots && i <= old.mask; i++)
        if (old.slots[i].value)
            place(map, old.slots[i]);
    free(old.slots);
}

void af_map_add(af_map *map, uint32_t key, uint32_t value)
{
    assert(value);
    if (!map->slots || map->count >= map->mask - map->mask / 3)
        grow(map);
    place(map, (af_slot){key, value});
    map->count++;
}

/* Shifts later slots back over the hole, so that no tombstones build up. */
static void vacate(af_map *map, const af_slot *slot)
{
    uint32_t hole = (uint32_t)(slot - map->slots);
    for (uint32_t at = (hole + 1) & map->mask; map->slots[at].value; at = (at + 1) & map->mask) {
        uint32_t home = af_map_home(map, map->slots[at].key);
        if (((at - home) & map->mask) >= ((at - hole) & map->mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole] = (af_slot){0};
    if (!--map->count)
        af_map_free(map);
}

void af_map_remove(af_map *map, uint32_t key, uint32_t value)
{
    af_slot *slot = af_map_find(map, key, NULL);
    while (slot && slot->value != value)
        slot = af_map_find(map, key, slot);
    assert(slot);
    vacate(map, slot);
}

uint32_t af_map_set(af_map *map, uint32_t key, uint32_t value)
{
    af_slot *slot = af_map_find(map, key, NULL);
    uint32_t old = slot ? slot->value : 0;
    if (slot && value)
        slot->value = value;
    else if (slot)
        vacate(map, slot);
    else if (value)
        af_map_add(map, key, value);
    return old;
}

void af_map_free(af_map *map)
{
    free(map->slots);
    *map = (af_map){0};
}

void af_map_keys(const af_map *map, af_ids *keys)
{
    for (size_t i = 0; map->slots && i <= map->mask; i++)
        if (map->slots[i].value)
            AF_PUSH(keys) = map->slots[i].key;
}

void af_index_add(af_index *index, uint32_t key, uint32_t id)
{
    uint32_t at = af_map_get(&index->places, key);
    if (!at) {
        if (!index->spare.count) {
            AF_PUSH(&index->sets) = (af_map){0};
            AF_PUSH(&index->spare) = index->sets.count;
        }
        at = index->spare.items[--index->spare.count];
        af_map_add(&index->places, key, at);
    }
    af_map *set = &index->sets.items[at - 1];
    af_map_set(set, id, af_map_get(set, id) + 1);
}

void af_index_remove(af_index *index, uint32_t key, uint32_t id)
{
    uint32_t at = af_map_get(&index->places, key);
    assert(at);
    af_map *set = &index->sets.items[at - 1];
    uint32_t times = af_map_get(set, id);
    assert(times);
    af_map_set(set, id, times - 1);
    if (!set->count) {
        af_map_remove(&index->places, key, at);
        AF_PUSH(&index->spare) = at;
    }
}

const af_map *af_index_get(const af_index *index, uint32_t key)
{
    static const af_map empty;
    uint32_t at = af_map_get(&index->places, key);
    return at ? &index->sets.items[at - 1] : &empty;
}

void af_index_free(af_index *index)
{
    AF_EACH (set, &index->sets)
        af_map_free(set);
    af_map_free(&index->places);
    free(index->sets.items);
    free(index->spare.items);
}

void af_ids_dedupe(af_ids *ids)
{
    enum { SCANNED_MAX = 16 };
    af_map seen = {0};
    size_t kept = 0;
    AF_EACH (id, ids) {
        bool is_seen = ids->count > SCANNED_MAX && af_map_set(&seen, *id, 1);
        for (size_t i = 0; ids->count <= SCANNED_MAX && i < kept; i++)
            is_seen |= ids->items[i] == *id;
        if (!is_seen)
            ids->items[kept++] = *id;
    }
    ids->count = kept;
    af_map_free(&seen);
}
