/* A character's ties, for its state and for an export. */
#pragma once

#include "core/world/world.h"

void af_ties_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena);
/* Replaces the ties among its own keys by those that, with its archetype's and with the others'
 * keys, make the present ones. */
void af_ties_export(const af_world *world, af_name who, AfProfile *keys, af_arena *arena);
