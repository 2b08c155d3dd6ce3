#include "core/past/aliases/search.h"

#include <string.h>
#include <xxhash.h>

/* Up to FEW, a memmem for each is faster than one pass for all. */
enum { FEW = 16, FILTER_BITS = 18 };

void af_search_add(af_search *search, const void *bytes, size_t size)
{
    af_sought sought = {.size = AF_LESSER(size, AF_SOUGHT_BYTES_MAX)};
    memcpy(sought.bytes, (const uint8_t *)bytes + size - sought.size, sought.size);
    AF_PUSH(&search->sought) = sought;
}

static uint32_t *sizes_at(const af_search *search, const uint8_t *bytes, size_t left)
{
    uint32_t first = 0;
    if (left >= sizeof first)
        memcpy(&first, bytes, sizeof first);
    else
        memcpy(&first, bytes, left);
    return &search->sizes[(first & search->first_mask) * 0x9E3779B1u >> (32 - FILTER_BITS)];
}

void af_search_prepare(af_search *search)
{
    if (search->sought.count <= FEW)
        return;
    size_t shortest = sizeof search->first_mask;
    AF_EACH (sought, &search->sought)
        shortest = AF_LESSER(shortest, sought->size);
    memset(&search->first_mask, 0xff, shortest);
    search->sizes = af_alloc(sizeof *search->sizes << FILTER_BITS);
    AF_EACH (sought, &search->sought) {
        *sizes_at(search, sought->bytes, sought->size) |= 1u << (sought->size - 1);
        af_map_set(&search->hashes, (uint32_t)XXH3_64bits(sought->bytes, sought->size), 1);
    }
}

static bool finds_one_of_many(const af_search *search, af_reader in)
{
    for (; in.size; in.bytes++, in.size--) {
        for (uint32_t sizes = *sizes_at(search, in.bytes, in.size); sizes; sizes &= sizes - 1) {
            size_t size = (size_t)__builtin_ctz(sizes) + 1;
            if (size <= in.size &&
                af_map_get(&search->hashes, (uint32_t)XXH3_64bits(in.bytes, size)))
                return true;
        }
    }
    return false;
}

bool af_search_finds(const af_search *search, af_reader bytes)
{
    if (search->sizes)
        return finds_one_of_many(search, bytes);
    AF_EACH (sought, &search->sought)
        if (bytes.size && memmem(bytes.bytes, bytes.size, sought->bytes, sought->size))
            return true;
    return false;
}

void af_search_free(af_search *search)
{
    free(search->sought.items);
    free(search->sizes);
    af_map_free(&search->hashes);
}
