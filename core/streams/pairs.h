/* A subscription toward many names. For each character it keeps only the pairs that differ from a
 * stranger. A look tries those that were touched, that a feeling is about, or that time may have
 * moved, so its cost does not follow the number of players. */
#pragma once

#include "core/streams/observers.h"

/* What the next look can wait for, as af_interest_schedule takes it. */
typedef struct {
    double margin, steady_ms;
} af_pairs_rest;

/* Adds the character's pairs that have changed enough to the update. */
af_pairs_rest af_pairs_look(af_world *world, af_interest *interest, af_pad mood, AfUpdate *update);
