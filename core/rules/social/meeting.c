#include "core/rules/social/meeting.h"

#include "core/rules/anger/provocation.h"
#include "core/rules/social/bereavement.h"
#include "core/rules/social/deaths.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/secrets.h"
#include "core/world/store/workspace.h"

static void meet_living(af_world *world, af_name who, af_name other, const AfMeet *event)
{
    AF_BOND_SCOPE(world);
    af_self self = af_self_open(world, who);
    af_find_alive(&self, other);
    af_face(&self, other, event);
}

bool af_meet(af_world *world, const AfMeet *event, af_error *error)
{
    if (!af_name_check("who", event->who, true, error) ||
        !af_check_range("looks_angry", event->looks_angry, 0, 1, error) ||
        !af_cast_gather_to(world, event->to, event->n_to, error))
        return false;
    af_name other = af_name_intern(&world->names, event->who);
    bool is_dead = af_is_dead(world, other);
    AF_EACH (who, &world->job.targets) {
        if (is_dead)
            af_find_body(world, *who, other);
        else if (*who != other)
            meet_living(world, *who, af_known_as(world, *who, other), event);
    }
    af_name_release(&world->names, other);
    return true;
}
