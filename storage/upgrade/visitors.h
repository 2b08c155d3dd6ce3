/* Format 1 did not record where a visitor to a saved world came from, and one looks just like a
 * character that was spawned there. This works out the homes that the worlds, taken together, leave
 * no doubt of. A cluster's worlds may not fit in memory together, so each is seen twice. */
#pragma once

#include "core/engine.h"

/* All zeroes to begin with. */
typedef struct {
    AF_ARRAY(struct af_surveyed_world *) worlds;
    af_arena arena;
} af_visitors;

/* First, for each world, with the name that it is to have. */
void af_visitors_survey(af_visitors *visitors, const af_world *world, const char *name);
/* Then once. Appends lines for the log. */
void af_visitors_place(af_visitors *visitors, af_buffer *log);
/* Then for each again: notes where its visitors came from, and where its own have gone. */
void af_visitors_note(const af_visitors *visitors, af_world *world, const char *name);
void af_visitors_free(af_visitors *visitors);
