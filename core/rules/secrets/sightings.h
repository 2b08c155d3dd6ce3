/* A deed's id says who did it, and only the memories of it say the rest. */
#pragma once

#include "core/world/bonds.h"

/* A copy of a trace, with no account. Its names are held. */
typedef struct {
    af_trace trace;
    int64_t happened_ms;
} af_sighting;

typedef AF_ARRAY(af_sighting) af_sightings;

/* One for each target, from whoever knows of most. False to pause: see af_afford. */
bool af_sightings_find(af_world *world, af_name id, af_sightings *found);
void af_sightings_free(af_world *world, af_sightings *sightings);
