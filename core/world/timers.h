/* The world's time queue: what time brings about, other than the fading of a character's own state.
 * Timers run in the order of (time, a hash of their subject), before any later request. */
#pragma once

#include "core/world/types/state.h"

extern const af_table_type af_timers_type;

/* A subject has at most one timer of each kind. AF_NEVER cancels it. */
void af_timer_set(af_world *world, af_timer_kind kind, af_name subject, int64_t due_ms);
bool af_timer_is_set(const af_world *world, af_timer_kind kind, af_name subject);
/* AF_NEVER if there is none. */
int64_t af_timer_due(const af_world *world, af_timer_kind kind, af_name subject);
/* All but the table. */
void af_timers_free(af_timers *timers);
