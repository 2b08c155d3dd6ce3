/* How a character feels, in its own words. docs/describing.md says what is told, and when. */
#pragma once

#include "core/read/speech.h"

/* `of` is a checked name, or empty. */
AfDescription *af_describe(af_world *world, af_name who, const char *of, const AfDescribe *asked,
                           af_arena *arena);
