/* A goal that the game added may name a player, as in `p1.health > 50`. */
#pragma once

#include "core/world.h"

/* Such goals follow the new name or, with none, are dropped. Other notes must have followed. */
void af_goals_substitute(af_world *world, const char *old, const char *new);
