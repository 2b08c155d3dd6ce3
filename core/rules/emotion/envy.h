/* Counts how often a character has come to resent each other person. The anger layer turns a
 * high count into a grudge. A count lapses four weeks after it last grew. */
#pragma once

#include "core/world/world.h"

#define AF_ENVY_LASTS_MS (28 * AF_DAY_MS) /* Our own figure. */

unsigned af_envy_bouts(const af_world *world, af_name who, af_name toward);
void af_note_resentment(af_world *world, af_name who, af_name toward);
