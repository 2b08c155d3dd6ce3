/* A scope says what the names in an expression mean: in which world, for which `self` and
 * `other`, and by whose beliefs. Fields that a caller does not need stay zero. */
#pragma once

#include "core/language/expression.h"
#include "core/language/facts.h"

typedef struct {
    af_fact_key key;
    af_stand stand;
} af_supposition;

typedef struct {
    af_world *world;
    af_arena *arena;

    /* For parsing. */
    const AfQuery *query;     /* For its variables; may be NULL. */
    bool has_roles;           /* `self` and `other` are keywords. */
    bool facts_only;          /* As in a goal. */
    af_definition *compiling; /* The one that it belongs to, if any, */
    const AfDefinition *cast; /* and the characters that it may name, if that is checked. */
    af_output *output;        /* The one whose text this is, if any, */
    unsigned depth;           /* and how many wait for it, with itself. */

    /* For evaluating. */
    af_name self, other;
    af_name believer;               /* Whose beliefs stand for the facts, if anyone's, */
    const af_supposition *supposed; /* once they have learnt of these. */
    size_t supposed_count;
    double slack; /* Comparisons hold until they are this far past their line. */
} af_scope;

static inline const af_definition *af_scope_definition(const af_scope *scope)
{
    return scope->compiling ? scope->compiling : scope->world->definition;
}
