#include "core/rules/social/tellers.h"

#include "core/rules/anger/temper.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/readings.h"
#include "core/world/death.h"

bool af_hears_gossip(const af_world *world, af_name name)
{
    return !af_is_dead(world, name) && af_focus_of(world, 0, name) == AF_FOCUS_PERSON;
}

double af_talkativeness(const af_world *world, af_name teller)
{
    return af_focus_of(world, 0, teller) == AF_FOCUS_PERSON
               ? af_profile_of(world, af_character_find(world, teller))->talks
               : 0;
}

/* By what others would make of it, since the teller may well have excused it. To say that it
 * has been left, or that someone has died, is to inform on nobody. */
static bool is_discreditable(const af_world *world, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    if (act && (act->has_no_doer || act == &world->definition->happenings[AF_HAPPENING_PARTING]))
        return false;
    return trace->is_wrong || (act && (act->breaks || act->trust < 0 ||
                                       (act->effect < 0 && !act->value) || trace->excused));
}

double af_willingness(const af_world *world, af_name teller, af_name subject, const af_trace *trace)
{
    return subject && is_discreditable(world, trace) ? 1 - af_loyalty(world, teller, subject) : 1;
}

double af_credence(const af_world *world, af_name listener, af_name teller)
{
    const af_constants *k = af_constants_of(world);
    return af_clamp(k->hearsay_belief +
                        k->hearsay_liking * af_reading(world, listener, teller, AF_TRUST),
                    0, 1);
}
