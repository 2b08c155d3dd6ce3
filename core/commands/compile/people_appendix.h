/* What the SQL views need to know of groups, ties, labels and acts: see
 * core/world/saving/appendix.h. */
#pragma once

#include "core/world/types/state.h"

/* Three pieces: the groups, the kinds of tie and the acts. */
void af_append_people(const af_definition *definition, af_buffer *out);
/* One piece: its pronouns, the piece of its label, then each tie's name and the piece of its kind.
 */
void af_append_person(const af_profile *profile, af_buffer *out);
