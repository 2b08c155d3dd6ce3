/* What a character wants of the facts, and how far they fall short. A goal's loss is never stored:
 * it follows from the character's beliefs. Adding or dropping a goal raises no feeling. */
#pragma once

#include "core/language/expression.h"
#include "core/language/facts.h"
#include "core/language/scope.h"

/* Fills profile->goals and profile->facts. Unless `strict`, one that does not parse is left out. */
bool af_goals_compile(af_world *world, const af_definition *definition, af_profile *profile,
                      const AfProfile *given, bool strict, af_error *error);

/* Those of its profile and those that the game gave it, in the arena. */
typedef struct {
    af_goal *items;
    size_t count;
} af_goals;

af_goals af_goals_of(af_world *world, af_name who, af_arena *arena);

/* Lists the goals that the game gave it, by a step or in a spawn's own keys, whose wants would not
 * hold under that definition. */
void af_goals_list_losses(af_world *world, af_name who, const af_definition *next,
                          af_losses *losses);

/* The facts that an expression mentions, in the arena; one may come twice. */
typedef struct {
    af_fact_key *items;
    size_t count;
} af_fact_keys;

af_fact_keys af_facts_in(const af_world *world, const af_expression *expression, af_name self,
                         af_arena *arena);

/* Whether one who has it so takes the fact to have changed for good, if only from hearsay. */
static inline bool af_fact_is_for_good(const af_fact *fact, af_fact_status status)
{
    return status.final || (fact->irreversible && status.value != fact->first);
}

/* From 0, met, to 1, lost for good; by the beliefs and suppositions of the scope. */
double af_goal_loss(const af_scope *scope, const af_expression *want);

/* What a change of facts, real or foreseen, does to one goal. */
typedef struct {
    const af_goal *goal;
    af_fact_key fact;     /* The first that it mentions, of those that change for it. */
    double before, after; /* Its loss. */
    double share;         /* Of what remained, if it is worse; else of a whole reversible loss. */
    bool is_for_good;     /* The character takes the change to be irreversible. */
} af_turn;

static inline bool af_turn_is_worse(const af_turn *turn)
{
    return turn->after > turn->before;
}

/* The severity of the concern that the loss would leave. */
double af_turn_severity(const af_constants *constants, const af_turn *turn);

bool af_add_goal(af_world *world, const AfAddGoal *event, af_error *error);
bool af_drop_goal(af_world *world, const AfDropGoal *event, af_error *error);

/* Bracket a change of the definition: a goal that it removes, or leaves wanting nothing of any
 * fact, ends its concerns as a dropped one does. The first lists the goals of all who have a
 * concern, and the second frees that list. */
af_ids af_goals_at_stake(af_world *world);
void af_goals_let_go(af_world *world, af_ids at_stake);

/* Takes the goals that the game gave it to a person's new name or, with none, drops those that name
 * the old one. */
void af_goals_substitute(af_world *world, af_name who, const char *old, const char *new);
/* Fails if the new name would make such a goal's want too long. */
bool af_goals_can_follow(af_world *world, const char *old, const char *new, af_error *error);
