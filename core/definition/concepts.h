/* The concepts that a designer writes for the memory network, shared by all who know them.
 * Each link is kept at both its ends, and no concept is linked to itself. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "affect/v1/world.pb-c.h"
#include "core/base/catalog.h"

typedef struct {
    uint32_t to; /* A place among the concepts. */
    AfLink tag;  /* 0 for an association. */
    float strength;
} af_edge;

typedef struct {
    af_name name;
    uint32_t place;
    float valence, arousal;
    uint32_t uses;                      /* 0: once, at time 0. */
    double first_used_ms, last_used_ms; /* Ages. */
    AF_ARRAY(af_edge) edges;
    af_ids features;
} af_concept;

/* Of a world, or of a profile that adds to the world's. */
typedef struct {
    af_catalog catalog;
    af_ids held;
} af_concepts;

/* `given` holds them all. Unless `strict`, links to unknown concepts are left out. */
bool af_concepts_compile(af_names *names, af_concepts *concepts, const AfProfile *given,
                         bool strict, af_error *error);
/* `names` is NULL if the whole world is being freed, so that no name need be released. */
void af_concepts_free(af_names *names, af_concepts *concepts);
