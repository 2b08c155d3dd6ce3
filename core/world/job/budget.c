#include "core/world/job/budget.h"

bool af_afford(af_world *world, int64_t units)
{
    world->job.paused = units > world->job.budget;
    world->job.budget -= world->job.paused ? 0 : units;
    return !world->job.paused;
}
