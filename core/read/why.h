/* The causes behind a number. Each fills its own list of `why`, weightiest first. */
#pragma once

#include "core/world/world.h"

/* Of one emotion or, with 0, of all. */
void af_why_feelings(const af_world *world, af_name who, AfEmotion emotion, af_name toward,
                     AfWhy *why, af_arena *arena);
void af_why_mood(const af_world *world, af_name who, AfWhy *why, af_arena *arena);
void af_why_opinion(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena);
