/* What follows from the groups that two names are in, before any deed. */
#pragma once

#include "core/world/types/state.h"

typedef struct {
    double opinion;
    af_name own_group, their_group; /* Which the stronger side came through, if any. */
} af_leaning;

/* The strongest liking plus the strongest dislike that groups suggest, so that joining one more
 * never weakens a stronger tie. */
af_leaning af_leaning_of(const af_world *world, af_name who, af_name of);

enum { AF_BLAMED_MAX = AF_MEMO_BYTES / sizeof(af_name) };

typedef struct {
    af_name groups[AF_BLAMED_MAX]; /* Those that share the most first, and zeroes after the last. */
} af_blamed;

/* Of a group and those that it lies within, the ones that share blame and that `who` is not in. One
 * is left out if another that it lies within shares as much. */
af_blamed af_blamed_with(const af_world *world, af_name who, af_name group);
