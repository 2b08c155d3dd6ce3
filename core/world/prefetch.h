/* Fetches into the cache what the next items of a batch, or the next witnesses of a deed, will
 * need. Each character is reached through a chain of cache misses, so a wave of them goes down that
 * chain together, a link at a time. What is fetched is a guess, and no outcome depends on it. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/types/state.h"

enum { AF_WAVE = 64 }; /* Characters; or a few more, to finish an item. */

/* The character that an item is about, and whose bond it will want; either may be NULL. Any
 * witnesses will want a bond with the same name. */
typedef struct {
    const char *who, *other;
    char *const *witnesses;
    size_t witness_count;
} af_subjects;

typedef struct {
    void *const *items;
    size_t count;
    af_subjects (*subjects)(const void *item);

    size_t first, end;           /* The items of the present wave; 0 at first. */
    uint8_t starts[AF_WAVE + 1]; /* Of each one's names: who, the other, and its witnesses. */
    uint32_t names[2 * AF_WAVE + AF_LOOKAHEAD]; /* Hashes at first. */
} af_lookahead;

/* Call before each item, in order. Sets the `expected` fields of `world->job`. */
void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index);

/* Call for each witness in order, while the one before it has yet to perceive. */
void af_look_ahead_at_witness(af_world *world, const af_ids *witnesses, size_t place,
                              af_name other);
