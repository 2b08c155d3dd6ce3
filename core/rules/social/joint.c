#include "core/rules/social/joint.h"

#include "core/rules/memory/memory.h"
#include "core/world/deed_ids.h"

bool af_is_actor(const af_report *report, af_name who)
{
    bool found = who == report->actor;
    for (size_t i = 0; report->actors && i < report->actors->count; i++)
        found |= report->actors->items[i] == who;
    return found;
}

/* The parts of a deed with no id are known by when they happened. */
static bool has_part(const af_world *world, const af_bond *bond, const af_trace *like,
                     int64_t happened_ms)
{
    AF_EACH_TRACE (trace, bond)
        if (trace->is_joint && trace->state == AF_TRACE_REMEMBERED &&
            af_trace_is_alike(trace, like) &&
            (like->id || af_happened_ms(world, trace) == happened_ms))
            return true;
    return false;
}

void af_joint_actors(const af_world *world, af_name who, const af_trace *trace, af_ids *actors)
{
    const af_deed_id *deed = af_deed_id_find(world, trace->id);
    if (deed && has_part(world, af_bond_find(world, who, who), trace, 0)) {
        af_deed_actors(deed, actors);
        return;
    }
    AF_EACH_NEAR_BOND (bond, world, who)
        if (bond->subject && has_part(world, bond, trace, af_happened_ms(world, trace)))
            AF_PUSH(actors) = bond->subject;
}

bool af_took_part(const af_world *world, af_name who, const af_report *report)
{
    AF_BOND_SCOPE(world);
    af_trace like = af_report_outline(report);
    return has_part(world, af_bond_find(world, who, who), &like, report->account->happened_ms);
}
