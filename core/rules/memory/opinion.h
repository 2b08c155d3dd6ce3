/* What a character thinks of a name: where it started, plus the evidence of backstory and deeds. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

typedef struct {
    double opinion;
    /* For telling why: the first group, if any, on each side that it came through. */
    af_name own_group, their_group;
    const af_tie_kind *tie; /* Or the tie that gave it. */
} af_start;

/* `of` may be AF_STRANGER. */
af_start af_opinion_start(const af_world *world, af_name who, af_name of);
/* What it was given and did not earn: its start and backstory, or what the game last set. */
double af_opinion_written(const af_world *world, af_name who, af_name of);
/* While the game holds the opinion, this is that value's alone. */
af_evidence af_opinion_evidence(const af_world *world, af_name who, af_name of);
double af_opinion(const af_world *world, af_name who, af_name of);
/* What the parts of the evidence are multiplied by, so that they sum to the opinion. */
double af_opinion_scale(double evidence);
/* The part that is owed to one act, with all that its ceiling withholds. */
double af_opinion_because(const af_world *world, af_name who, af_name of, af_name act);
double af_usefulness(const af_world *world, af_name who, af_name of);
double af_threat(const af_world *world, af_name who, af_name of);

/* Its own, then that of its groups; each id once. */
void af_backstory_visit(const af_world *world, af_name who,
                        void (*visit)(const af_backstory *story, void *context), void *context);
bool af_backstory_is_about(const af_world *world, const af_backstory *story, af_name name);
