/* What loaded numbers must be for the engine's arithmetic to hold. Checksums catch damage; these
 * are for a record that passes them and that no engine wrote. They allow all that an engine can
 * write, since a world that fails one does not load. */
#pragma once

#include "core/model/trace.h"
#include "core/world/timers.h"
#include "core/world/world.h"

/* Far past any real time, and safe to add to its like. */
bool af_time_is_valid(int64_t ms);

bool af_header_is_valid(const af_header *header);
bool af_timer_is_valid(const af_world *world, const af_timer *timer);
bool af_body_is_valid(const af_traits *traits, af_pad mood, int64_t condition);

/* Nothing in these is later than the world's time. */
bool af_feelings_are_valid(const af_world *world, const af_feeling *feelings, size_t count);
bool af_temper_is_valid(const af_world *world, const af_temper *temper);
/* The account of what was seen is all zeros. */
bool af_trace_is_valid(const af_world *world, const af_trace *trace, const af_account *account);
bool af_note_is_valid(const af_world *world, const af_note *note);
