/* Finds what an act does by playing it. That happens in a scratch world with the same definition
 * and no cast, so the world that is asked does not change. */
#pragma once

#include "core/world/world.h"

/* Completes each of the answers whose question asks for acts to be played. */
void af_try_acts(const af_world *world, const AfQuery *query, AfAnswers *answers, af_arena *arena);
