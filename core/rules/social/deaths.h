/* Dying and coming back. The dead keep their memories, ties and groups, and lose their feelings. */
#pragma once

#include "core/world/world.h"

bool af_die_event(af_world *world, const AfFate *event, af_error *error);
bool af_revive_event(af_world *world, const AfFate *event, af_error *error);

/* Any name, which the caller holds. Nobody learns of it. */
void af_end_life(af_world *world, af_name name);
/* The character learns of the death, unless it knows already. */
void af_find_body(af_world *world, af_name who, af_name dead);
