/* Checks that loaded numbers are ones that the engine's arithmetic can take. Checksums catch
 * damage; these checks are for a record that passes them and that no engine wrote. They must
 * allow all that an engine can write, since a world that fails one does not load. */
#pragma once

#include "core/model/trace.h"
#include "core/world/types/state.h"

/* Far past any real time or amount, and safe to add to another such number. */
#define AF_VALID_MAX (INT64_C(1) << 60)

/* Both are false for NaN. */
bool af_is_within(double value, double low, double high);
bool af_are_amounts(const float *values, size_t count);
bool af_time_is_valid(int64_t ms);
/* A valid time that is no later than the world's. */
bool af_is_past(const af_world *world, int64_t ms);

bool af_temper_is_valid(const af_world *world, const af_temper *temper);
/* The account of what was seen is all zeros. */
bool af_trace_is_valid(const af_world *world, const af_trace *trace, const af_account *account);
