/* The operations on stored state that nearly every later folder needs, under one include. The
 * modules of world/ include state.h and each other instead, and those outside core/ use
 * engine.h. */
#pragma once

#include "core/definition/repertoire.h"
#include "core/world/character.h"
#include "core/world/clock.h"
#include "core/world/job/budget.h"
#include "core/world/job/follower.h"
#include "core/world/job/memory_cap.h"
#include "core/world/job/notices.h"
#include "core/world/job/touched.h"
#include "core/world/misspelling.h"
#include "core/world/notes.h"
#include "core/world/overrides.h"
#include "core/world/tickets.h"
#include "core/world/timers.h"
#include "core/world/types/state.h"

static inline const af_constants *af_constants_of(const af_world *world)
{
    return &world->definition->model.constants;
}

/* Orders names by their text, for work whose outcome depends on its order. */
void af_sort_by_text(const af_world *world, af_ids *names);

/* Takes up a standard act, before the world first remembers one. NULL if there is no such act. */
const af_act *af_act_put_to_use(af_world *world, const char *text);
