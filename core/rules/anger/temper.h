/* Anger toward one target, after Slater, Moreton and Buckley: what provocations have built up, and
 * the states and the level that follow from it. Only the first is stored, and reading the rest
 * changes nothing. docs/reference/characters/anger.md describes the states. */
#pragma once

#include "core/world/bonds.h"
#include "core/world/world.h"

#define AF_ANGRY_FROM 4.5          /* For a mid threshold. */
#define AF_PASSIVE_BELOW (1.0 / 3) /* Of expressiveness. */

/* What the counts of provocations are multiplied by for this character. */
double af_patience(const af_profile *profile, const af_traits *traits);

/* Harm that was meant, to the character or to someone close to it. */
static inline bool af_is_wound(const af_trace *trace)
{
    return trace->is_wrong && trace->stake < 0 && !trace->accident;
}

/* What it thinks of someone, each from 0, which is good, to 100. */
typedef struct {
    double liking, usefulness, threat;
} af_rated;

af_rated af_rate(const af_world *world, af_name who, af_name of);
/* From 0 to 8. `held` and `look` run to 100, and `present` to 1. */
unsigned af_anger_level(const af_rules *rules, const af_traits *traits, double annoyance,
                        double held, double look, double present);

typedef struct {
    AfTemper temper;
    AfGrudge grudge;
    AfFocus focus;
    AfAggression aggression;
    unsigned level, shown;
    double held;

    /* What they came from. */
    af_temper built_up;
    double patience, expressiveness, control, annoyance, present, wound;
    const af_trace *worst; /* The memory that `wound` comes from, or NULL. */
    unsigned envy_bouts;
    bool is_chronic, is_at_least_level;
} af_anger;

/* Sets its temper and its grudge, from what has built up, its patience, expressiveness and envy. */
void af_anger_find_states(af_anger *a);
/* `toward` may be AF_STRANGER. */
af_anger af_anger_toward(const af_world *world, af_name who, af_name toward);
/* The share of its anger at that name, which may be 0, that it lets anyone see. */
double af_share_shown(const af_world *world, af_name who, af_name toward);
AfFocus af_focus_of(const af_world *world, af_name who, af_name toward);
void af_note_bout(af_world *world, af_name who);
