/* Turns the text of an expression into a tree. Names and types are checked here, so every
 * operand in the tree has the type that its operator needs. The depth and the size of a tree are
 * limited, which bounds the stack and the time of whatever walks it. */
#pragma once

#include "core/language/scope.h"

/* The tree is in the scope's arena, and valid until the world's cast changes. */
const af_expression *af_expression_parse(const af_scope *scope, const char *text, af_error *error);
