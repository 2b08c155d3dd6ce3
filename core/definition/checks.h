/* Range checks that several parts of a definition share. */
#pragma once

#include "core/model/model.h"

/* Fails, within `field`, unless low <= ms <= high. */
bool af_check_duration(const char *field, uint64_t ms, uint64_t low, uint64_t high,
                       af_error *error);
/* Checks the keys that a profile does not compile: its traits and how they vary. */
bool af_check_traits(const AfProfile *given, af_error *error);
