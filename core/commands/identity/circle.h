/* No index leads to the memories in which a name is a target or a teller. This guesses who has
 * them, so that a search which stops at the last one need not unpack every mind. */
#pragma once

#include "core/world/types/state.h"

/* Those who know that name or the people whom it knows, with the most in common first. Free its
 * items. */
af_ids af_circle_of(const af_world *world, af_name name);
