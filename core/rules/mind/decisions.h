/* Choice weighs chances against worth, and mood colours the chances. */
#pragma once

#include "core/language/expression.h"

typedef struct {
    af_name concept;
    const af_expression *chance, *value; /* No chance: what remains. */
} af_outcome;

typedef struct {
    af_name name;
    af_outcome *items;
    size_t count;
} af_option;

typedef struct {
    af_name name;
    af_option *items;
    size_t count;
} af_decision;

/* Outputs and decisions may name each other, so decisions are declared first and compiled last. */
bool af_decisions_declare(af_world *world, af_definition *definition, const AfDefinition *given,
                          af_error *error);
bool af_decisions_compile(af_world *world, af_definition *definition, const AfDefinition *given,
                          bool strict, af_error *error);
bool af_decision_check_option(const af_world *world, const af_decision *decision, const char *word,
                              af_error *error);

/* A pure read of the decision of that name. May pause: see af_afford. */
AfChoice *af_choose(af_world *world, af_name who, af_name other, af_name name, bool in_mind,
                    af_arena *arena, af_error *error);
