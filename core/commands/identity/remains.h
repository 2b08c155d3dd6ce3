/* What a world still has of a text once it has been erased as a name. That decides whether the
 * world's history can lose the text too. No answer depends on streams or on restarts, so a replay
 * gives the same. */
#pragma once

#include "core/world/world.h"

/* Whether it is among the world's names, for more than a stream. */
bool af_is_stored(const af_world *world, const char *text);
/* Whether an erase might find anything. Much quicker than one. */
bool af_may_have_name(const af_world *world, const char *text);
/* Whether the world has it as a name or as part of a fact's, or gives it a built-in meaning. */
bool af_text_stays(const af_world *world, const char *text);
/* Adds to Reply.erasures, right after that event. */
void af_erasure_note(const af_world *world, const char *text, size_t event, AfReply *reply,
                     af_arena *arena);
