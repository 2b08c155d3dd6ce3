/* What `affect load` sends: its world, and the requests of each workload. */
#pragma once

#include "clients/c/affect.h"

enum { AF_REGULARS = 8 }; /* The players who frequent each character. */

/* The world's characters and the players about them, to draw from. */
typedef struct {
    uint32_t characters;
    uint64_t random;
    af_arena arena; /* Holds what the functions below return; the caller resets it. */
} af_crowd;

typedef struct {
    const char *name;
    const char *unit; /* What it counts. */
    bool stirred;     /* By af_crowd_stir, before the clock starts. */
    /* A Publish or a Query of `count` items. */
    AfRequest (*next)(af_crowd *crowd, uint32_t count);
} af_workload;

/* Ended by a NULL name. */
extern const af_workload af_workloads[];

AfRequest af_crowd_define(af_crowd *crowd);
/* A deed by each of their regulars to `count` characters, from the one at index `first`. */
AfRequest af_crowd_stir(af_crowd *crowd, uint32_t first, uint32_t count);
