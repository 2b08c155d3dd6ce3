/* Looks for any of several short runs of bytes in a long one. It never misses one, but with many
 * it may now and then find what is not there. */
#pragma once

#include "core/base/map.h"
#include "core/base/record.h"

enum { AF_SOUGHT_BYTES_MAX = 32 };

typedef struct {
    uint8_t size, bytes[AF_SOUGHT_BYTES_MAX];
} af_sought;

/* All zeroes is empty. */
typedef struct {
    AF_ARRAY(af_sought) sought;
    /* The rest is only for a search of many. */
    uint32_t *sizes;     /* By a hash of their first bytes: a bit for each size that begins so. */
    uint32_t first_mask; /* Of four bytes, as many as the shortest has. */
    af_map hashes;
} af_search;

/* Of a longer run, only the end is sought. */
void af_search_add(af_search *search, const void *bytes, size_t size);
/* Once all have been added. */
void af_search_prepare(af_search *search);
bool af_search_finds(const af_search *search, af_reader bytes);
void af_search_free(af_search *search);
