/* While someone is away from the game, all that others keep of him stands still. */
#pragma once

#include "core/world/world.h"

/* Each does nothing if it is so already. */
bool af_go_away(af_world *world, const char *text, af_error *error);
bool af_come_back(af_world *world, const char *text, af_error *error);
/* Makes what others keep of a traveller agree with whether it is away. */
void af_away_settle(af_world *world, af_name name);
