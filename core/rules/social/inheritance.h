/* A copy of a character inherits its original's memories and grudges. They are marked, and nothing
 * that happens later merges with them, so whatever is not marked is the copy's own. That is what
 * the original takes over in the end, as further deeds on top of all that it has by then. */
#pragma once

#include "core/rules/memory/memory.h"

/* For a copy that has just been made. */
void af_inheritance_mark(af_world *world, af_name who);

/* One of a copy's bonds, and all its feelings, with the names and times of its original's world. */
typedef struct {
    af_name subject;
    af_temper temper;
    af_loose_traces traces;
    const af_feeling *feelings;
    size_t feeling_count;
    int64_t copied_ms;
} af_legacy;

/* Changes the legacy's traces. */
void af_legacy_take(af_world *world, af_name who, af_legacy *legacy);
