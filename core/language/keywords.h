/* The words that expressions reserve: operators, functions, roles and probes. No fact or output
 * may take one as its name. Words that are not on its lists, such as `trust` and `if`, are not
 * reserved: a world's own fact or output of such a name comes first. */
#pragma once

#include "core/language/expression.h"

typedef struct {
    const char *name, *usage;
    size_t least, most; /* Arguments. */
    af_op ops[2];       /* Joins the second argument, and each later one. */
} af_function;

/* NULL if there is none of that name. */
const af_function *af_function_find(const char *name);
void af_functions_offer(af_speller *speller);

/* AF_SELF for "self.health", AF_OTHER likewise, else 0. */
af_name af_role_of(const char *fact);
/* Fails unless the text could name something new in expressions. */
bool af_check_new_word(const char *text, af_error *error);
