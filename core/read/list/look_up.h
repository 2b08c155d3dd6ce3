/* Says what a name is in a world, and what was probably meant if it is nothing. Other reads take
 * any name as a stranger's, so they cannot tell a slip from a new player. */
#pragma once

#include "core/world/types/state.h"

/* Sets `meant` to a character, a group or someone remembered whom that text may stand for; or to 0.
 * False to pause: see af_afford. */
bool af_guess_name(af_world *world, const char *text, af_name *meant);
/* May pause too. */
AfLookedUp *af_look_up(af_world *world, const char *text, af_arena *arena, af_error *error);
