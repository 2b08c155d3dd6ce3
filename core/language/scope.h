/* A scope says what the names in an expression mean: in which world, for which `self` and
 * `other`, and by whose beliefs. Fields that a caller does not need stay zero. */
#pragma once

#include "core/language/expression.h"
#include "core/language/facts.h"

typedef struct {
    af_fact_key key;
    af_fact_status status;
} af_supposition;

typedef struct {
    af_world *world;
    af_arena *arena;

    /* For parsing. */
    const AfQuery *query;     /* For its variables; may be NULL. */
    bool has_roles;           /* `self` and `other` are keywords. */
    bool facts_only;          /* As in a goal. */
    af_definition *compiling; /* The definition that the expression belongs to, if any. */
    const AfDefinition *cast; /* If set, only its characters may be named. */
    af_output *output;        /* The output whose text this is, if any. */
    unsigned depth;           /* How many outputs are being compiled, one within another. */

    /* For evaluating. */
    af_name self, other;
    af_name believer;               /* If set, its beliefs are read in place of the facts. */
    const af_supposition *supposed; /* Read in place of both, unless a fact is final. */
    size_t supposed_count;
    double slack; /* Hysteresis: a comparison holds until it fails by this much. */
} af_scope;

/* For the expressions of a definition that is being compiled. `cast` may be NULL. */
static inline af_scope af_scope_for_compiling(af_world *world, af_definition *definition,
                                              const AfDefinition *cast)
{
    return (af_scope){.world = world,
                      .arena = &definition->arena,
                      .has_roles = true,
                      .compiling = definition,
                      .cast = cast};
}

/* For the body of an output that is called with these arguments. */
static inline af_scope af_scope_within(af_scope scope, const af_probe_call *call)
{
    scope.self = call->arguments[0];
    scope.other = call->arguments[1] ? call->arguments[1] : AF_STRANGER;
    return scope;
}

static inline const af_definition *af_scope_definition(const af_scope *scope)
{
    return scope->compiling ? scope->compiling : scope->world->definition;
}
