/* A character's ties, for an export. */
#pragma once

#include "core/world/world.h"

/* Replaces the ties among its own keys by those that, with its archetype's and with the others'
 * keys, make the present ones. */
void af_ties_export(const af_world *world, af_name who, AfProfile *keys, af_arena *arena);
