/* Checks an authored definition and turns it into an af_definition. Compiling adds names to
 * the world and leaves its characters alone, so a caller may compile a definition only to try
 * it. */
#pragma once

#include "core/world/types/state.h"

/* Unless `strict`, it has been accepted once, and what only guards against slips is left out. */
af_definition *af_definition_compile(af_world *world, const AfDefinition *given, bool strict,
                                     af_error *error);
