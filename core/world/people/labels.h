/* How sentences name someone: as the game has said, else as its profile or its group does. A label
 * is only ever shown, so no outcome depends on it. */
#pragma once

#include "core/world/types/state.h"

/* Holds the text as a note has it. */
af_name af_label_intern(af_world *world, const char *label);
/* NULL if it has none. */
const char *af_label(const af_world *world, af_name name);
AfPronouns af_pronouns(const af_world *world, af_name name);

typedef struct {
    const char *text;  /* NULL if there is none. */
    bool came_in_play; /* Rather than from a definition, so a player may have written it. */
    AfPronouns pronouns;
} af_known_label;

/* How `who` names another: as this world does, else by what it has carried from another world. */
af_known_label af_label_known_to(const af_world *world, af_name who, af_name of);

bool af_set_label(af_world *world, const AfSetLabel *event, af_error *error);
