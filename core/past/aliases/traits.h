/* Varied traits follow from the name, so an alias would get others. */
#pragma once

#include "core/past/aliases/aliaser.h"

/* Writes out the varied traits of those in a whole definition's cast who are to get an alias. */
void af_alias_keep_traits(const af_aliaser *aliaser, AfDefinition *definition, af_arena *arena);
