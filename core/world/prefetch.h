/* Fetches into the cache what the next items of a batch will need. Each character is reached
 * through a chain of cache misses, so the items ahead go down that chain a link at a time
 * while the one in hand is worked on. What is fetched is a guess, and no outcome depends on
 * it. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/types/state.h"

/* The character that an item is about, and whose bond it will want; either may be NULL. */
typedef struct {
    const char *who, *other;
} af_subjects;

/* Places among a character's near bonds. */
typedef struct {
    uint32_t other, lightest;
} af_expected_bonds;

typedef struct {
    void *const *items;
    size_t count;
    af_subjects (*subjects)(const void *item);

    size_t fetched; /* Turns taken; 0 at first. */
    struct {
        uint32_t who, other; /* Hashes, then names. */
        af_expected_bonds bonds;
    } ring[AF_LOOKAHEAD];
} af_lookahead;

/* The first links of that chain for the first few of one event's characters, all a link at a time.
 * Sets `world->job.expected_crowd`. */
void af_look_ahead_at_crowd(af_world *world, char *const *texts, size_t count, af_name other);

/* The rest of it. Call before each witness perceives, in order. */
void af_look_ahead_at_witness(const af_world *world, const af_ids *witnesses, size_t place,
                              af_name other);

/* Call before each item, in order. Sets `world->job.expected`. */
void af_look_ahead(af_world *world, af_lookahead *ahead, size_t index);
