/* Finds the character or group whose name is one typing slip from a given text. It looks up each
 * corrected spelling instead of comparing with every name, so the size of the cast does not
 * affect its time. Only notices depend on the result. */
#pragma once

#include "core/world/types/state.h"

void af_spellings_add(af_world *world, af_name name);
void af_spellings_free(af_spellings *spellings);

/* Sets `meant`, to 0 if no name is that near. Digits are never taken for slips. False to
 * pause: see af_afford. */
bool af_find_meant(af_world *world, const char *text, af_name *meant);
/* The same for a deed's target that is no character, whose id is `name`, or 0. */
bool af_find_meant_target(af_world *world, const char *text, af_name name, af_name *meant);
