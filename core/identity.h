/* A name changes, or leaves the world altogether. */
#pragma once

#include "core/world.h"

bool af_rename(af_world *world, const AfRename *event, af_error *error);
bool af_erase(af_world *world, const char *text, af_error *error);
/* What both do after their checks; with no new text, it erases. The new name must be no character,
 * and nobody may remember it. */
bool af_replace_person(af_world *world, const char *old_text, const char *new_text,
                       af_error *error);
