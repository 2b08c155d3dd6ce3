/* Hash tables from one 32-bit number to another. They use open addressing, so that a look-up
 * can be prefetched. A value is never 0, and slots move whenever a key is added or removed. */
#pragma once

#include "proto/wire/buffer.h"

typedef struct {
    uint32_t key, value; /* A value of 0 marks an empty slot. */
} af_slot;

/* All zeroes is empty. A key may repeat, which lets it be the hash of something longer. */
typedef struct {
    af_slot *slots;
    uint32_t mask, count;
} af_map;

static inline uint32_t af_map_home(const af_map *map, uint32_t key)
{
    return (uint32_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & map->mask;
}

/* The next slot with that key after `previous`, or the first if that is NULL. */
static inline af_slot *af_map_find(const af_map *map, uint32_t key, const af_slot *previous)
{
    if (!map->slots)
        return NULL;
    uint32_t at = previous ? (uint32_t)(previous - map->slots) + 1 : af_map_home(map, key);
    for (af_slot *slot; (slot = &map->slots[at & map->mask])->value; at++)
        if (slot->key == key)
            return slot;
    return NULL;
}

static inline uint32_t af_map_get(const af_map *map, uint32_t key)
{
    const af_slot *slot = af_map_find(map, key, NULL);
    return slot ? slot->value : 0;
}

/* GCC takes a function that only prefetches for one without effects, and drops the calls to it. */
static inline void af_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static inline void af_map_prefetch(const af_map *map, uint32_t key)
{
    if (map->slots)
        af_prefetch(&map->slots[af_map_home(map, key)]);
}

/* For keys that repeat. */
void af_map_add(af_map *map, uint32_t key, uint32_t value);
void af_map_remove(af_map *map, uint32_t key, uint32_t value);
/* For keys that do not. A value of 0 removes the key. Returns the old value. */
uint32_t af_map_set(af_map *map, uint32_t key, uint32_t value);
void af_map_free(af_map *map);

typedef AF_ARRAY(uint32_t) af_ids;

/* Keeps the first of each. */
void af_ids_dedupe(af_ids *ids);

/* Appends the keys, in no particular order. */
void af_map_keys(const af_map *map, af_ids *keys);

/* A set of ids under each key, each to be removed as often as it was added. All zeroes is empty. */
typedef struct {
    af_map places; /* Key to its place in `sets`, from 1. */
    AF_ARRAY(af_map) sets;
    af_ids spare;
} af_index;

void af_index_add(af_index *index, uint32_t key, uint32_t id);
void af_index_remove(af_index *index, uint32_t key, uint32_t id);
/* The ids are its keys. Never NULL. */
const af_map *af_index_get(const af_index *index, uint32_t key);
void af_index_free(af_index *index);
