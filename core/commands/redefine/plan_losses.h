/* Lists what a plan would take from the world: characters, memories, facts, memberships and the
 * like. An apply is refused if there is any, unless it allows the loss. Listing changes nothing
 * but the plan's report. */
#pragma once

#include "core/commands/redefine/plan.h"

void af_plan_list_losses(af_plan *p, const AfDefinition *before, const AfDefinition *after);
