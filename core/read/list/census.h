/* Counts the characters that a List has found, by mood, demeanour and group. */
#pragma once

#include "core/world/types/state.h"

/* All zeroes has counted nobody. */
typedef struct {
    uint32_t matched, dead;
    uint32_t moods[AF_MOOD_BORED + 1], demeanours[AF_DEMEANOUR_FURIOUS + 1];
    af_map groups; /* A group's name to its count. */
} af_census;

/* These two work on credit. */
void af_census_add(af_census *census, af_world *world, af_name who);
void af_census_add_groups(af_census *census, af_world *world, af_name who);

void af_census_show(const af_census *census, AfListing *listing, af_arena *arena);
/* Those in which it has counted someone or, with `all`, every one. */
void af_census_show_groups(const af_census *census, const af_world *world, bool all,
                           AfListing *listing, af_arena *arena);
void af_census_free(af_census *census);
