/* Says which bases and commands led to a point. After a rewind, world time runs through the same
 * values again, so a time means something only on one timeline: the present's leaves out all that
 * has been undone. */
#pragma once

#include "storage/history/history.h"

/* From a base to the next, or to where a rewind went back to. */
typedef struct {
    af_base base;
    af_point end;
} af_segment;

typedef AF_ARRAY(af_base) af_bases;
typedef AF_ARRAY(af_segment) af_timeline;

/* The sealed ones, oldest first. The caller frees the items, here and below. */
af_bases af_history_bases(af_history *history, uint64_t world);
/* Oldest first. It is empty if the history does not reach back to `end`. */
af_timeline af_timeline_to(const af_bases *bases, af_point end);

/* How one world's history stands. Its last base may still be open. */
typedef struct {
    bool is_kept;
    int64_t since_ms, base_wall_ms; /* The earliest world time, and when the last base was taken. */
    uint64_t base_position;
    uint64_t bytes, tail_bytes; /* The second is of the commands since the last base. */
} af_extent;

af_extent af_history_extent(af_history *history, uint64_t world);
