/* Tells how a character feels, in its own words. docs/reference/characters/describing.md says what
 * is told, and when. It changes nothing, and all of its wording comes from the world's phrases. */
#pragma once

#include "core/read/describe/speech.h"

/* `of` is a checked name, or empty. */
AfDescription *af_describe(af_world *world, af_name who, const char *of, const AfDescribe *asked,
                           af_arena *arena);
