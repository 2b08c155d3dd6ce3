/* What another is to a character, in one message. */
#pragma once

#include "core/world/world.h"

/* `of` may be AF_STRANGER. Never pauses: it is paid for afterwards. */
AfRelationship *af_relationship_of(af_world *world, af_name who, af_name of, af_arena *arena);
