/* What looking back does to a world that has aliases. See aliases.h. */
#include "core/commands/identity/name_change.h"
#include "core/commands/identity/remains.h"
#include "core/past/aliases/aliases.h"
#include "core/streams/touches.h"
#include "core/world/store/workspace.h"
#include "core/world/travel/guests.h"

void af_world_follow_aliases(af_world *world)
{
    af_book_follow_spellings(world);
}

void af_world_erase_all(af_world *world, char *const *names, size_t count)
{
    world->job.budget = AF_UNLIMITED;
    af_memory_cap_waive(world, true);
    for (size_t i = 0; i < count; i++) {
        if (af_name_check("", names[i], true, &(af_error){0}) && af_may_have_name(world, names[i]))
            af_erase_regardless(world, names[i]);
        af_streams_drain(world);
    }
    af_memory_cap_waive(world, false);
    world->job.notices.count = 0;
    af_workspace_rest(world->workspace);
}
