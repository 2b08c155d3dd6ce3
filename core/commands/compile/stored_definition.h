/* Stores a world's definition and its characters' overrides. Both are stored as they were
 * authored, so loading compiles them again. */
#pragma once

#include "core/world/types/state.h"

extern const af_table_type af_definition_type, af_overrides_type;

/* Makes it the world's, and returns the old one. */
af_definition *af_definition_install(af_world *world, af_definition *definition);
