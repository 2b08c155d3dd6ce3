/* The structs that follow stored overrides and definitions for the sake of the SQL views,
 * which cannot compile either. Loading skips them, so no outcome may depend on them. */
#pragma once

#include "core/base/names.h"

/* Stored, as are the next two. */
typedef struct {
    float threshold; /* Below 0 if it follows the personality. */
    float expressiveness;
} af_shown_temper;

/* The piece of its `want` follows. */
typedef struct {
    af_name name;
    float importance;
} af_shown_goal;

typedef struct {
    af_name name;
    uint16_t is_truth, irreversible;
    double first, low, high;
} af_shown_fact;
