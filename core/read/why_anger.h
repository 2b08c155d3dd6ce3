/* Explains a character's anger toward someone: what built it up, and how that came to a temper
 * and a level. */
#pragma once

#include "core/world/world.h"

/* Fills why->anger in the order of the explanation, and not by weight. */
void af_why_anger(const af_world *world, af_name who, af_name toward, AfWhy *why, af_arena *arena);
