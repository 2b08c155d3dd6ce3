/* Finds the names in a world that comes from a save or a backup, and repeats there the erases that
 * it has missed. This is part of engine.h. */
#pragma once

#include <stdbool.h>

#include "core/world/types/handle.h"

typedef void af_name_visitor(void *context, const char *name);

/* Offers every name that an erase could find, among other words, and many of them more than once.
 * The text lasts only for the call, which must not change the world. */
void af_world_visit_names(af_world *world, af_name_visitor *visit, void *context);
/* Erases the name from the whole world or, if the erase was in the other world `origin`, from what
 * it would have reached from there. True if it has found anything. */
bool af_world_repeat_erase(af_world *world, const char *name, const char *origin);
