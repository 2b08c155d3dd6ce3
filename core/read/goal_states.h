/* Shows a character's goals to clients. */
#pragma once

#include "core/world/world.h"

void af_goals_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena);
/* Names the goal and the fact that a feeling arose from, if it did. */
void af_goals_explain(const af_world *world, af_name who, const af_feeling *feeling,
                      AfFeeling *shown, af_arena *arena);
