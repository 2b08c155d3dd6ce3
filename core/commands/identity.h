/* The events `rename` and `erase`. This module decides whether they may be applied, and
 * name_change.h does the work. A rename never makes two people into one. */
#pragma once

#include "core/world/world.h"

bool af_rename(af_world *world, const AfRename *event, af_error *error);
bool af_erase(af_world *world, const char *text, af_error *error);
/* What the erases of the job in hand have found. */
AfErased *af_erased_message(const af_world *world, af_arena *arena);
