/* What a reply says of events that were applied, but not quite as they were written. */
#pragma once

#include "core/engine.h"

typedef struct {
    const char *field; /* Of the event; NULL for the whole of it. */
    size_t item;       /* Within that field, from 1; 0 for the whole of it. */
    char text[512];
} af_notice;

/* Of the event in hand. They count only if it is applied. */
typedef AF_ARRAY(af_notice) af_notices;

void af_notice_add(af_world *world, const char *field, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Points the latest at one item of its field, by its index. */
void af_notice_point(af_world *world, size_t index);
/* Moves them into the reply, as those of that event. */
void af_notices_hand_over(af_world *world, size_t event, AfPublished *result, af_arena *arena);
