/* What a new definition means for ties. */
#pragma once

#include "core/commands/redefine/plan.h"

/* Fails if a character of the new cast is tied to itself, or two of them disagree. */
bool af_plan_check_ties(af_plan *p, const AfDefinition *after);
/* The ties that were made in play, and whose kind would be gone. */
void af_plan_list_lost_ties(af_plan *p);
/* Once the new definition is in: ends those, and settles the ties of the added characters. */
void af_plan_install_ties(af_plan *p);
