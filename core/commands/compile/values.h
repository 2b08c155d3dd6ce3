/* The weights that a profile gives to values, and the checks that keep a slip in a value's name
 * from quietly leaving it at the default weight. */
#pragma once

#include "core/definition/definition.h"

/* Another spelling of a standard value, such as `honor` or `Law`, also weighs that value. */
bool af_values_read(af_names *names, const af_definition *definition, af_profile *profile,
                    const AfProfile *given, bool strict, af_error *error);
/* An act may bring a value of its own, unless that is nearly one that is known. */
bool af_check_act_value(const af_names *names, const af_definition *definition, const char *value,
                        af_error *error);
