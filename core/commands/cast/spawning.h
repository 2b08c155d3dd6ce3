/* Characters come and go, and join and leave groups. Removing a character takes with it all
 * that is its own: its timers, its bonds and its place in each index. */
#pragma once

#include "core/world/types/state.h"

/* The overrides are resolved. Joins no groups. */
void af_cast_add(af_world *world, af_name name, uint32_t overrides, bool spawned);
void af_cast_remove(af_world *world, af_name name);
/* Removes a character, and notes the groups that it thereby leaves. */
void af_cast_retire(af_world *world, af_name name);

bool af_spawn(af_world *world, const AfSpawn *spawn, af_error *error);
bool af_remove(af_world *world, const char *text, af_error *error);
bool af_change_membership(af_world *world, const AfMembership *change, bool joins, af_error *error);
