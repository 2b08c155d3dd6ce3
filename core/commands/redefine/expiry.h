/* Decides when a world is to be deleted. Giving a saved world an earlier expiry amounts to
 * dropping it, so it needs the same role. */
#pragma once

#include "core/definition/definition.h"
#include "core/world/types/handle.h"

/* Whether that definition would have a saved world deleted, or sooner than it is to be. */
bool af_expiry_is_hastened(const af_world *world, const af_definition *next);
/* Fails if the job's sender could not drop the world that this definition would doom. */
bool af_expiry_check_sender(const af_world *world, const af_definition *next, af_error *error);
/* Follows a new definition. An instance that expires may be dropped by its maker's role. */
void af_expiry_set(af_world *world, const af_definition *old, bool is_new_instance);
