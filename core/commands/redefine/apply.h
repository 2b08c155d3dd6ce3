/* Gives a world a new definition and keeps its state. It merges and compiles the definition,
 * makes a plan, checks what the plan would lose, and only then installs it. So a refusal or a
 * dry run changes nothing. */
#pragma once

#include "core/world/world.h"

/* The report is in the arena. `inherited` is the encoded definition
 * that request->from stands for. */
AfApplied *af_apply(af_world *world, const AfApply *request, af_reader inherited, af_arena *arena,
                    af_error *error);
/* For a change that the engine has made to a definition that it had accepted. Never pauses. */
void af_redefine(af_world *world, const AfDefinition *definition, af_arena *arena);
