/* Finds what the names in an expression stand for. In a request they are only looked up. In a
 * definition they are also held, since the characters may come and go while the expression
 * lives. */
#pragma once

#include "core/language/scope.h"

/* The id of an argument; or 0, with an error. */
af_name af_bind(const af_scope *scope, af_takes takes, const char *text, bool quoted,
                af_error *error);

af_fact_key af_fact_meant(const af_world *world, const af_expression *fact, af_name self,
                          af_name other);
af_stand af_scope_stand(const af_scope *scope, af_fact_key key);
