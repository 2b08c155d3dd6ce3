/* A name changes, or leaves the world altogether. */
#pragma once

#include "core/world.h"

bool af_rename(af_world *world, const AfRename *event, af_error *error);
bool af_erase(af_world *world, const char *text, af_error *error);
