#include "core/rules/social/knowledge.h"

#include "core/rules/memory/memory.h"
#include "core/world/deed_ids.h"
#include "core/world/secrets.h"

/* Trust drifts all the time, so the same teller must be believed this much more to be heard again.
 */
#define RETELLING_MARGIN 0.1f

static const af_trace *latest_like(const af_world *world, const af_bond *bond,
                                   const af_report *report)
{
    const af_trace *latest = NULL, like = af_report_outline(report);
    AF_EACH_TRACE (trace, bond)
        if (af_trace_is_alike(trace, &like) && !trace->of_goal && trace->state != AF_TRACE_OLDER &&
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

/* It is told of the deed under an alias, or as a hidden one, and has it under another name. */
static bool has_it_otherwise(const af_world *world, af_name who, const af_deed_id *deed,
                             const af_report *report)
{
    if (report->is_further_actor ||
        !(report->hidden || af_deed_has(deed, AF_ALIASES, report->actor)))
        return false;
    for (size_t i = 0; i + 1 < af_deed_subject_count(deed); i++) {
        af_name other = af_deed_subject(deed, i);
        if (other != report->actor && latest_like(world, af_bond_find(world, who, other), report))
            return true;
    }
    return false;
}

static bool knows_better(const af_world *world, af_name who, const af_report *report)
{
    const af_deed_id *deed = af_deed_id_find(world, report->id);
    return deed && deed->parties &&
           ((deed->parties->alleged &&
             (af_knows_to_be_false(world, who, report->id, deed->act, deed->actor) ||
              (report->account && af_deed_has(deed, AF_LIARS, who)))) ||
            (report->account && (who == deed->actor || af_deed_has(deed, AF_ACCOMPLICES, who))) ||
            has_it_otherwise(world, who, deed, report));
}

/* `heard` is NULL for an eyewitness. */
static bool is_firmer(const af_account *heard, const af_account *held)
{
    if (!heard)
        return held->belief < 1;
    bool is_retold = heard->hops && held->hops &&
                     heard->tellers[heard->hops - 1] == held->tellers[held->hops - 1];
    return heard->belief > held->belief + (is_retold ? RETELLING_MARGIN : 0);
}

af_knowledge af_knowledge_of(const af_world *world, af_name who, const af_report *report)
{
    if (!report->id && !report->account)
        return (af_knowledge){.is_news = true};
    if (knows_better(world, who, report))
        return (af_knowledge){0};
    af_name subject = report->hidden && !report->id ? 0 : report->actor;
    const af_bond *bond = af_bond_find(world, who, subject);
    const af_trace *twin = latest_like(world, bond, report);
    if (!twin && report->id && subject) {
        twin = latest_like(world, af_bond_find(world, who, 0), report);
        subject = twin ? 0 : subject;
    }
    if (!twin)
        return (af_knowledge){.is_news = !report->account || !may_be_forgotten(bond, report)};
    if (twin->is_own_lie && !report->alleged && report->id) /* His tale has come true. */
        return (af_knowledge){true, twin, subject};
    int64_t happened_ms = report->account ? report->account->happened_ms : 0;
    if (!report->id && happened_ms != af_happened_ms(world, twin))
        return (af_knowledge){.is_news = happened_ms > af_happened_ms(world, twin)};
    if (twin->is_own_lie)
        return (af_knowledge){0};
    bool unmasks = !subject && !report->hidden;
    bool firmer = twin->account && is_firmer(report->account, af_account_of(world, twin)) &&
                  !subject == report->hidden &&
                  !twin->is_mended; /* Judging it afresh would lose the amends. */
    bool replaces = (unmasks || firmer) && twin->state == AF_TRACE_REMEMBERED && twin->count == 1 &&
                    !twin->pardoned;
    return (af_knowledge){replaces, replaces ? twin : NULL, subject};
}
