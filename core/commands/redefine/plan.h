/* Works out what a new definition would do to a world: who is added, changed or removed, and who
 * joins or leaves a group. Making a plan changes no character, so whatever can fail does so
 * before the world is touched.
 *
 * The new definition is compared with the last authored one and never with the world, so what
 * the game has spawned, removed or joined since then stays as it is. */
#pragma once

#include "core/world/job/losses.h"
#include "core/world/world.h"

typedef struct {
    af_name group, member;
    bool joins;
} af_membership_change;

typedef struct {
    af_world *world;
    af_definition *old, *next;
    af_arena *arena;
    af_error *error;
    AfApplied *report;
    af_losses losses;
    bool strict;

    af_map was_authored;
    af_map overrides_of; /* For each name of the new cast. */
    af_ids cast;         /* Those names, in their order. */
    af_ids held_names, held_overrides;
    AF_ARRAY(af_resolved) resolved; /* By the id of the overrides, under the new definition. */

    af_ids added, changed, removed;
    AF_ARRAY(af_membership_change) memberships;
} af_plan;

/* The caller sets the world, both definitions, the arena, the error, the report and `strict`, and
 * frees the plan whether or not this succeeds. */
bool af_plan_make(af_plan *p, const AfDefinition *before, const AfDefinition *after);
/* Also frees whichever of the two definitions the world does not have. */
void af_plan_free(af_plan *p);

bool af_plan_is_newly_authored(const af_plan *p, af_name name);
/* The overrides that a name will have, or 0 if it will be no character. */
uint32_t af_plan_next_overrides(const af_plan *p, af_name name);
/* NULL if it is, or will be, no character. */
const af_profile *af_plan_old_profile(const af_plan *p, af_name name);
const af_profile *af_plan_next_profile(const af_plan *p, af_name name);
/* Whether the definition or the profile, which may be NULL, makes it a member. */
bool af_puts_in_group(const af_definition *definition, const af_profile *profile, af_name group,
                      af_name member);

/* Whether it is the old definition, and not the game, that makes it a member. */
bool af_plan_is_authored_member(const af_plan *p, af_name group, af_name member);

/* Says that the game put its owner in that group, which the definition has since done too. */
static inline af_note af_joined_note(af_name group)
{
    return (af_note){AF_NOTE_JOINED, .membership.group = group};
}

/* Says that the game took its owner out of that group or, with 0, out of the world. */
static inline af_note af_undone_note(af_name group)
{
    return (af_note){AF_NOTE_UNDONE, .names = {group}};
}
