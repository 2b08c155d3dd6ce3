/* Compiles the decisions of a definition: named options, whose outcomes each have an expression
 * for their chance and one for their value. Every decision has an option, every option has an
 * outcome, and only the last outcome may lack a chance. rules/mind/choice.h makes the choice. */
#pragma once

#include "core/language/expression.h"

/* Outputs and decisions may name each other, so decisions are declared first and compiled last. */
bool af_decisions_declare(af_world *world, af_definition *definition, const AfDefinition *given,
                          af_error *error);
bool af_decisions_compile(af_world *world, af_definition *definition, const AfDefinition *given,
                          bool strict, af_error *error);
