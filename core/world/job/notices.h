/* Notices tell a client of events that were applied, but not quite as they were written. They
 * gather during one event, and reach the reply only if that event is applied. */
#pragma once

#include "core/world/types/state.h"

void af_notice_add(af_world *world, const char *field, const char *format, ...) AF_PRINTF(3, 4);
/* Points the latest at one item of its field, by its index. */
void af_notice_point(af_world *world, size_t index);
/* Moves them into the reply, as those of that event. */
void af_notices_hand_over(af_world *world, size_t event, AfPublished *result, af_arena *arena);
