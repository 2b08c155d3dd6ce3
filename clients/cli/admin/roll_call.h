/* The events that make one cast into another. Both are as Export.cast gives them. */
#pragma once

#include "clients/c/affect.h"

/* Each appends to `out`: the first removes and spawns, the second leaves and joins. */
void af_roll_call_characters(const AfDefinition *from, const AfDefinition *to, AfPublish *out,
                             af_arena *arena);
void af_roll_call_groups(const AfDefinition *from, const AfDefinition *to, AfPublish *out,
                         af_arena *arena);
