/* A batch names characters all over memory. Fetching a run of them at once, a step of the chain at
 * a time, overlaps the cache misses that would otherwise be most of each event's cost. */
#pragma once

#include "core/world.h"

enum { AF_LOOKAHEAD = 16 };

typedef struct {
    void *const *items;
    size_t count;
    const char *(*subject)(const void *item); /* May give NULL. */

    size_t start, end; /* Of the run that has been fetched. */
    af_name names[AF_LOOKAHEAD];
} af_lookahead;

/* Call before each item, in order. Sets `world->expected`. */
void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index);
