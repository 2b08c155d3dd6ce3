/* What storage needs to know of a world's first record. */
#pragma once

#include "core/model/model.h"
#include "core/world/clock.h"

/* The content of AF_RECORD_HEADER. The model is there so that characters can be read alone. */
typedef struct {
    af_header header;
    af_model model;
    uint32_t counts[15]; /* Of each kind's items, so that a lost record is noticed. */
} af_stored_header;

_Static_assert(sizeof(af_stored_header) == sizeof(af_header) + sizeof(af_model) + 60, "stored");
