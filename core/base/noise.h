/* Random numbers without state. Each is a hash of the world's seed, a name and a counter, so
 * a replay draws the same ones in whatever order it asks. */
#pragma once

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

/* Changing a number changes every world that is replayed. */
typedef enum { AF_NOISE_TRAIT, AF_NOISE_GOSSIP, AF_NOISE_THOUGHT, AF_NOISE_WORDS } af_noise_use;

/* From 0 up to, not including, 1. */
static inline double af_noise(uint64_t seed, const char *name, af_noise_use use, uint64_t counter)
{
    uint64_t words[] = {XXH3_64bits_withSeed(name, strlen(name), seed), use, counter};
    return (double)(XXH3_64bits(words, sizeof words) >> 11) * 0x1p-53;
}
