/* The structs that follow stored overrides and definitions for the sake of the SQL views,
 * which cannot compile either. Loading skips them, so no outcome may depend on them. */
#pragma once

#include "core/base/names.h"

/* Stored, as are the rest. */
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

/* The piece of its label follows, then that of its lineage. */
typedef struct {
    af_name name;
    float shared_blame;
} af_shown_group;

typedef struct {
    af_name name;
    uint32_t is_direct;
} af_shown_outer;

/* The pieces of its name and its inverse's follow. */
typedef struct {
    float attachment, opinion;
    uint32_t is_partner;
} af_shown_tie_kind;

/* What an act, or with no name any other, shows for one reading: see readings.h. */
typedef struct {
    af_name name;
    uint8_t reading, is_wrong, is_amends, is_for_target;
    double stated, implied, company;
} af_shown_act;
