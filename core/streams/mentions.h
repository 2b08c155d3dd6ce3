/* Decides whether an event belongs in the feed about one name. */
#pragma once

#include "core/world/world.h"

/* Some text in it is that name, a fact of it, or a group that it is in. */
bool af_event_names(const af_world *world, const AfEvent *event, const char *name);
/* It is about a deed that the name has a part in, or makes amends for what that one remembers. Ask
 * before it is applied. */
bool af_event_touches(const af_world *world, const AfEvent *event, const char *name);
