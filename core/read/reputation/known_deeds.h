/* Pieces together a name's deeds from what the characters remember, and counts who knows of each.
 * A character has a memory for each target of a deed, so memories that are alike are first gathered
 * into strands, and the strands of one deed are then joined. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

/* How one character knows of one deed: by its most direct memory. */
typedef struct {
    af_name who;
    AfKnowing knowing;
    af_account account; /* With no hops unless it was heard. */
    int64_t learnt_ms;
    double evidence;
    bool pardoned, hidden;
} af_knower;

/* What memories must share to be of one strand. */
typedef struct {
    af_name id, act, target, with, at;
    uint32_t of_goal, is_mere_tale; /* The last is for an alleged deed with no id. */
} af_strand_key;

typedef struct {
    af_strand_key key;
    const char *target; /* Its text. */
    int64_t happened_ms;
    uint32_t count;
    bool accident, alleged;
    size_t deed; /* Its place, while counting. */
} af_strand;

typedef struct {
    af_strand **strands; /* By their targets' names. */
    size_t strand_count;
    const char *key;
    int64_t happened_ms;
    uint32_t suffered, saw, heard, heard_by_hop[AF_HOPS_MAX], pardoned, hidden;
    af_knower latest; /* While counting: the character in hand, if it knows of this one. */
} af_known_deed;

/* Start with {world, of}. */
typedef struct {
    af_world *world;
    af_name of;
    const char *sought; /* A key, if only one deed is wanted. */

    AF_ARRAY(af_known_deed) deeds; /* In no particular order. */
    uint32_t remembered_by;
    /* With `sought`: that deed, or NULL; and all who know of it. */
    const af_known_deed *found;
    AF_ARRAY(af_knower) knowers;

    af_name only_id;
    af_map ids;     /* Of its deeds, by which a hidden one is known to be its own. */
    af_ids holders; /* All who may have a memory of one. */
    af_ids in_hand; /* The places of the deeds that the holder in hand knows of. */
    AF_ARRAY(af_strand *) strands;
    af_map places; /* From a strand's hash to its place, from 1. */
    af_arena arena;
} af_known_deeds;

/* False to pause: see af_afford. Free it either way. */
bool af_known_deeds_count(af_known_deeds *known);
void af_known_deeds_free(af_known_deeds *known);
