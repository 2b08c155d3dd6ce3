#include "core/rules/social/knowledge.h"

#include "core/rules/memory/memory.h"

static const af_trace *latest_like(const af_world *world, const af_bond *bond,
                                   const af_report *report)
{
    const af_trace *latest = NULL;
    AF_EACH_TRACE (trace, bond)
        if (trace->act == report->act->name && trace->target == report->target &&
            trace->id == report->id && !trace->of_goal && trace->state != AF_TRACE_OLDER &&
            (!latest || af_happened_ms(world, trace) > af_happened_ms(world, latest)))
            latest = trace;
    return latest;
}

static bool may_be_forgotten(const af_bond *bond, const af_report *report)
{
    AF_EACH_TRACE (trace, bond)
        if (trace->state == AF_TRACE_OLDER && trace->act == report->act->name && !trace->of_goal &&
            trace->learnt_ms >= report->account->happened_ms)
            return true;
    return false;
}

af_knowledge af_knowledge_of(const af_world *world, af_name who, const af_report *report)
{
    if (!report->id && !report->account)
        return (af_knowledge){.is_news = true};
    af_name subject = report->hidden && !report->id ? 0 : report->actor;
    const af_bond *bond = af_bond_find(world, who, subject);
    const af_trace *twin = latest_like(world, bond, report);
    if (!twin && report->id && subject) {
        twin = latest_like(world, af_bond_find(world, who, 0), report);
        subject = twin ? 0 : subject;
    }
    if (!twin)
        return (af_knowledge){.is_news = !report->account || !may_be_forgotten(bond, report)};
    int64_t happened_ms = report->account ? report->account->happened_ms : 0;
    if (!report->id && happened_ms != af_happened_ms(world, twin))
        return (af_knowledge){.is_news = happened_ms > af_happened_ms(world, twin)};
    float belief = report->account ? report->account->belief : 1;
    bool unmasks = !subject && !report->hidden;
    bool firmer = twin->account && belief > af_account_of(world, twin)->belief &&
                  !subject == report->hidden &&
                  !twin->is_mended; /* Judging it afresh would lose the amends. */
    bool replaces = (unmasks || firmer) && twin->state == AF_TRACE_REMEMBERED && twin->count == 1 &&
                    !twin->pardoned;
    return (af_knowledge){replaces, replaces ? twin : NULL, subject};
}
