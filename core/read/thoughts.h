/* Shows a character's memory network to clients: what it associates with a cue, and what it has
 * in mind. Unlike thinking, this does not change the network. */
#pragma once

#include "core/world/world.h"

/* May pause: see af_afford. */
AfThoughts *af_associate(af_world *world, af_name who, const AfAssociate *request, af_arena *arena,
                         af_error *error);
/* Its working memory and its focus. */
void af_thoughts_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena);
