/* Lists whom a name is tied to and has opinions of, the closest and the strongest first. */
#pragma once

#include "core/world/world.h"

void af_relations_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena);
/* NULL on an error or a pause. */
AfIntroduction *af_introduce(af_world *world, const AfIntroduce *asked, af_arena *arena,
                             af_error *error);
