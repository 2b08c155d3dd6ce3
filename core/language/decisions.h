/* Compiles the decisions of a definition: named options, whose outcomes each have an expression
 * for their chance and one for their value. Every decision has an option, every option has an
 * outcome, and only the last outcome may lack a chance. rules/mind/choice.h makes the choice. */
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
