/* How what a group's members did, and what was done in its name, colours an opinion of the group
 * and of its other members. It is read from the memories of those deeds and never stored, so it
 * fades with them, and a pardon or a retraction takes it back exactly. */
#pragma once

#include "core/model/trace.h"
#include "core/world/types/state.h"

/* Of one doer's evidence: high enough that a murder counts for far more than a theft. */
#define AF_DOER_LIMIT 3.0

/* One doer's part in the evidence about another name. */
typedef struct {
    const af_bond *bond;
    af_name group; /* Through which it reaches that name. The doer may be this group itself. */
    double evidence;
} af_colour;

typedef void af_colour_visitor(const af_colour *colour, void *context);

/* For a trace's as_member. One who learns of a deed late may not know that its actor has left. */
bool af_colours_others(const af_world *world, const af_act *act, af_name actor,
                       bool is_learnt_late);
void af_evidence_add_colour(af_evidence *sum, const af_world *world, af_name who, af_name of);
/* The parts of the same. */
void af_colour_visit(const af_world *world, af_name who, af_name of, af_colour_visitor *visit,
                     void *context);
/* Appends the groups that this bond colours, each of which stands for those within it too. */
void af_groups_coloured(const af_world *world, af_name who, const af_bond *bond, af_ids *groups);
