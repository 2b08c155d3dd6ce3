/* The events `rename` and `erase`. This module decides whether they may be applied, and
 * name_change.h does the work. A rename never makes two people into one. */
#pragma once

#include "core/world/world.h"

bool af_rename(af_world *world, const AfRename *event, af_error *error);
bool af_erase(af_world *world, const char *text, af_error *error);
/* Whether it could be given to a newcomer without mistaking that for anyone. Streams hold names
 * too, and a replay has none, so a command must not ask merely whether the world has the name. */
bool af_name_is_free(af_world *world, const char *text);
/* What the erases of the job in hand have found. */
AfErased *af_erased_message(const af_world *world, af_arena *arena);
