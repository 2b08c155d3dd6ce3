/* Lists what an expression reads, so that a stream knows whose changes can alter its value. The
 * list may hold too much, but never too little. */
#pragma once

#include "core/language/expression.h"

typedef struct {
    af_ids held;
    af_ids subjects;    /* The characters, groups and facts that are read. */
    bool self, other;   /* Whether AF_SELF and AF_OTHER are met. */
    bool ignores_other; /* Whether any probe is without AF_OTHER. */
    /* Whether it reads the life or the groups of a name that is not among the subjects. */
    bool unlisted_fate;
} af_dependencies;

void af_dependencies_free(af_world *world, af_dependencies *dependencies);
void af_dependencies_add(af_world *world, const af_expression *expression, af_name self,
                         af_name other, af_dependencies *dependencies);
