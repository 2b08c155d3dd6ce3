/* A job may do only so much work before other worlds have their turn. Work is paid for before
 * anything is changed, so a job that cannot pay has nothing to undo. */
#pragma once

#include "core/world/job/units.h"
#include "core/world/types/state.h"

/* Call before changing anything. If the job cannot pay for that much work now, this fails, and the
 * caller is run again from its start when the job resumes. */
bool af_afford(af_world *world, int64_t units);

static inline bool af_afford_characters(af_world *world, size_t count)
{
    return af_afford(world, (int64_t)count * (1 + world->derived.steps_max / 16));
}
