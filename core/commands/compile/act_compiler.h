/* Compiles a world's own acts, and checks the values that they are judged by. */
#pragma once

#include "core/definition/definition.h"

/* The definition must have its `includes` and `weighed` already. */
bool af_acts_compile(af_names *names, af_definition *definition, const AfDefinition *given,
                     bool strict, af_error *error);
