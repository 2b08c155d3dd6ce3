/* How sentences name someone: as the game has said, else as its profile or its group does. A label
 * is only ever shown, so no outcome depends on it. */
#pragma once

#include "core/world/types/state.h"

/* Holds the text as a note has it. */
af_name af_label_intern(af_world *world, const char *label);
/* NULL if it has none. */
const char *af_label(const af_world *world, af_name name);
/* Rather than from the definition, so that a player may have written it. */
bool af_label_came_in_play(const af_world *world, af_name name);
AfPronouns af_pronouns(const af_world *world, af_name name);

bool af_set_label(af_world *world, const AfSetLabel *event, af_error *error);
