/* The queue of what time will bring about, other than the fading of a character's own state.
 * A subject has at most one timer of each kind, which holds its name. Timers are ordered by
 * time and then by a hash of the subject's text, so the order does not depend on ids.
 * commands/catch_up.h runs them. */
#pragma once

#include "core/world/types/state.h"

extern const af_table_type af_timers_type;

/* Sets or moves the subject's timer of that kind. AF_NEVER cancels it. */
void af_timer_set_counted(af_world *world, af_timer_kind kind, af_name subject, int64_t due_ms,
                          uint16_t count);

static inline void af_timer_set(af_world *world, af_timer_kind kind, af_name subject,
                                int64_t due_ms)
{
    af_timer_set_counted(world, kind, subject, due_ms, 0);
}

bool af_timer_is_set(const af_world *world, af_timer_kind kind, af_name subject);
/* AF_NEVER if there is none. */
int64_t af_timer_due(const af_world *world, af_timer_kind kind, af_name subject);
/* Frees all but the table. */
void af_timers_free(af_timers *timers);
