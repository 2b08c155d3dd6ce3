/* Remembers which names have been erased, and when, so that an older save or backup cannot bring
 * one back. It keeps only a hash of each name. */
#pragma once

#include "core/engine.h"

enum { AF_ERASURE_HASH_BYTES = 16 };

typedef struct {
    uint8_t hash[AF_ERASURE_HASH_BYTES];
    int64_t wall_ms;
    char *worlds; /* A name, or a pattern as in a token. "*" is all. */
} af_erasure;

typedef AF_ARRAY(af_erasure) af_erasures;

/* Erases from a world that has just been loaded the names that were erased at or after
 * `taken_wall_ms`: in a world of its name, of the `former_name` that it had then, or of any that it
 * was made from. Returns how many it had. Any thread may call it. */
size_t af_erasures_apply(const af_erasures *erasures, af_world *world, const char *former_name,
                         int64_t taken_wall_ms);
void af_erasures_free(af_erasures *erasures);
