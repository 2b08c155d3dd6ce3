/* The times that a name has spent in groups. One that has gone from the world still counts as one
 * of the groups that it was in, and a group counts as one of those that it lies within. Only direct
 * memberships are stints. */
#pragma once

#include "core/world/groups.h"

typedef struct {
    af_name group;
    int64_t from_ms;  /* When it first joined in play, or INT64_MIN. */
    int64_t until_ms; /* When it last left, or AF_NEVER while it is in. */

    size_t place; /* How far the walk has come. */
    uint32_t membership;
    uint8_t stage;
} af_stint;

/* Begin with all zeroes. False after the last. */
bool af_stint_next(const af_world *world, af_name name, af_stint *stint);

#define AF_EACH_STINT(stint, world, name) /* NOLINTNEXTLINE: declares it */                        \
    for (af_stint stint = {0}; af_stint_next(world, name, &(stint));)

static inline bool af_stint_lasts(const af_stint *stint)
{
    return stint->until_ms == AF_NEVER;
}

/* False only if all stints are present memberships, which the groups' rosters list. */
static inline bool af_stints_are_noted(const af_world *world)
{
    const uint32_t *counts = world->derived.note_counts;
    return counts[AF_NOTE_FORMER] || counts[AF_NOTE_TENURE];
}

/* A quick test that most names fail. */
static inline bool af_may_have_stints(const af_world *world, af_name name)
{
    return af_name_at(&world->names, name)->first_membership || af_is_group(world, name) ||
           (af_stints_are_noted(world) && af_table_has(&world->notes, name));
}

/* Whether it counts as one of that group now. */
bool af_counts_among(const af_world *world, af_name group, af_name name);
/* Call these just before the game has it join or leave. */
void af_stint_begin(af_world *world, af_name group, af_name name);
void af_stint_end(af_world *world, af_name group, af_name name);
