/* Carries out a plan. Nothing here can fail or pause, so a world never stands between two
 * definitions. */
#pragma once

#include "core/commands/redefine/plan.h"

/* Records what the game has undone of the old definition. Call it before af_plan_install. */
void af_plan_note_undone(af_plan *p);
void af_plan_install(af_plan *p, bool is_instance);
