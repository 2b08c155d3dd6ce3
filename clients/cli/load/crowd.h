/* The characters, players, acts and facts that a load draws on. */
#pragma once

#include "clients/c/affect.h"

enum {
    AF_PLAYERS = 10000,
    AF_REGULARS = 8, /* The players who frequent each character. */
    AF_STREET = 40,  /* Each run of this many characters are neighbours. */
};

typedef struct {
    const char *name; /* A fact of every name has only its ending, such as ".health". */
    bool per_name, is_truth;
    double low, high;
} af_crowd_fact;

typedef struct {
    char *world; /* That af_crowd_call sends to. */
    uint32_t characters;
    /* The names of a world file's characters. Without them, the archetypes take turns: guard1,
     * baker1, ... guard2. */
    AF_ARRAY(char *) names, archetypes, acts;
    AF_ARRAY(af_crowd_fact) facts;
    uint32_t streets; /* Those that are groups, with a fact `safe`; 0 outside the built-in town. */
    uint64_t gossip_ms;

    uint64_t random, deed_ids;
    af_arena kept;
    af_arena arena; /* Holds each request and its names; the caller resets it. */
} af_crowd;

/* A 64-bit linear congruential generator, of which only the high half is used. */
static inline uint32_t af_crowd_below(af_crowd *crowd, uint32_t bound)
{
    crowd->random = crowd->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((crowd->random >> 32) * bound >> 32);
}

/* "street7", for a prefix of ours and a number from 1. */
char *af_crowd_numbered(af_crowd *crowd, const char *prefix, uint64_t number);
char *af_crowd_character(af_crowd *crowd, uint32_t index);
char *af_crowd_regular(af_crowd *crowd, uint32_t index, uint32_t which);

/* A blocking call, after which the arena is reset. False after reporting a failure or a refusal. */
bool af_crowd_call(af_crowd *crowd, af_client *client, AfRequest request);
void af_crowd_free(af_crowd *crowd);
