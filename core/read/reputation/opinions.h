/* Gathers the opinions that a world holds of one name, without asking those who can have none. */
#pragma once

#include "core/world/world.h"

typedef struct {
    af_name who;
    double opinion;
    const char *text; /* Its name's. */
} af_held_opinion;

typedef AF_ARRAY(af_held_opinion) af_held_opinions;

/* Appends, in no particular order, each other character that has an opinion of that name or a bond
 * with it. False to pause: see af_afford. */
bool af_opinions_gather(af_world *world, af_name of, af_held_opinions *held);
