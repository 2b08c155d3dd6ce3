/* Gives a world a new definition, and keeps its state. */
#pragma once

#include "core/world.h"

/* A refusal changes nothing. The report is in the arena. */
AfApplied *af_apply(af_world *world, const AfApply *request, af_arena *arena, af_error *error);
