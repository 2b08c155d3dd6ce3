/* Finds what the names in an expression stand for. In a request they are only looked up. In a
 * definition they are also held, since the characters may come and go while the expression
 * lives. */
#pragma once

#include "core/language/scope.h"

/* The id of an argument; or 0, with an error. */
af_name af_bind(const af_scope *scope, af_takes takes, const char *text, bool quoted,
                af_error *error);

/* Which fact a node of AF_OP_FACT means, given who has the roles. */
af_fact_key af_fact_key_in(const af_world *world, const af_expression *fact, af_name self,
                           af_name other);
af_fact_status af_scope_fact_status(const af_scope *scope, af_fact_key key);
