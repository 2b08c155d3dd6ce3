/* Works out the value of a parsed expression. It changes nothing in the world but its budget, so
 * an evaluation that pauses can be run again. A number that it gives is always finite. */
#pragma once

#include "core/language/scope.h"

/* With `explained`, adds a term for each probe and variable. May pause: see af_afford. */
bool af_evaluate(const af_scope *scope, const af_expression *expression, AfAnswer *explained,
                 af_value *value, af_error *error);

/* The same, for work that cannot stop halfway: it is paid for afterwards. */
bool af_evaluate_on_credit(const af_scope *scope, const af_expression *expression, af_value *value,
                           af_error *error);

/* False if its value depends on the world. */
bool af_constant_value(const af_expression *expression, double *number);
