/* A traveller's homes are the worlds that it can go back to, nearest first. There are at most
 * AF_HOMES_MAX of them. */
#pragma once

#include "core/world/world.h"

/* It must be a guest here. */
const char *af_nearest_home(const af_world *world, af_name who);
/* At the limit it replaces the last, so that the world it first came from is always kept. */
void af_homes_add(char **homes, size_t *count, const char *home);

/* Whether this guest should be sent home if the world ends, and has not yet left. */
bool af_is_due_home(const af_world *world, const af_note *guest);
/* Adds all of those. */
void af_visitors_gather(const af_world *world, af_ids *visitors);
