/* An everyday word for how a character is now. It reads the feelings, which show at once, and how
 * far the mood lies from the default of its personality, which lingers. */
#pragma once

#include "core/world/character.h"

/* `mood` is its present one. */
AfDemeanour af_demeanour(const af_world *world, const af_character *character, af_pad mood);
/* The word stays while no level, and no sum of the mood's axes, moves by this much. */
double af_demeanour_margin(const af_world *world, const af_character *character, af_pad mood);
