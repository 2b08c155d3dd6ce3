/* The worlds that a world was made from, at any remove. They are notes on a page of the book
 * that guests.h describes. */
#pragma once

#include "core/world/types/handle.h"
#include "proto/wire/arena.h"

/* The worlds that it was made from, at any remove. Returns how many. */
size_t af_world_sources(const af_world *world, af_arena *arena, char ***names);
/* Whether it was made before worlds kept those. */
bool af_world_lacks_lineage(const af_world *world);

/* Adds to the worlds that it was made from. `from` may be empty. */
void af_sources_note(af_world *world, const char *from, char *const *earlier, size_t count);
bool af_is_made_from(const af_world *world, const char *source);
/* An instance, or a world that is unsaved or expires. */
bool af_world_is_temporary(const af_world *world);
