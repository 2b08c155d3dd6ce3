#include "core/rules/memory/attachment.h"

#include "core/base/powers.h"
#include "core/model/days.h"
#include "core/model/gravity.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"

/* A day is good company in full with a kindness of this size. Talk alone is worth half. */
#define FULL_KINDNESS 0.6
#define PLEASANTRY_SHARE 0.5

/* It rises slowly at first, since a whole town may be written to like each other. */
static double by_opinion(const af_world *world, af_name who, af_name of)
{
    double written = af_opinion_written(world, who, of),
           near = af_ramp(written, af_constants_of(world)->attached_from, 1);
    af_start start =
        near > 0 && af_has_ties(world) ? af_opinion_start(world, who, of) : (af_start){0};
    if (start.tie && start.opinion == written) /* A tie says itself how much it attaches. */
        return 0;
    return near * sqrt(near);
}

double af_company_share(const af_act *act)
{
    if (act && act->apology)
        return 0;
    return act && act->is_pleasantry ? PLEASANTRY_SHARE : 1;
}

double af_company_size(const af_trace *trace, af_name who)
{
    if (trace->is_wrong || trace->stake <= 0 || trace->accident || !af_was_done_to(trace, who))
        return 0;
    return sqrt(af_min(af_severity(trace->gravity) / FULL_KINDNESS, 1));
}

static double share_by_act(const af_world *world, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    return act && act->undoes.count && trace->evidence == 0 ? 0 : af_company_share(act);
}

static double by_company(const af_world *world, af_name who, const af_bond *bond)
{
    const af_constants *k = af_constants_of(world);
    af_days days = {0};
    double warm_days = 0, warmest = 0;
    AF_EACH_TRACE (trace, bond) {
        double worth = af_company_size(trace, who);
        if (worth == 0)
            continue;
        worth = worth * share_by_act(world, trace) * af_days_kept(trace, k, world->header.now_ms);
        if (worth > 0)
            warm_days += worth * af_days_add(&days, trace);
        warmest = af_max(warmest, worth);
    }
    /* Deeds of one day count once, as the warmest would. */
    warm_days = af_min(warm_days, warmest * af_days_count(&days));
    return k->company_attachment * warm_days / (warm_days + k->company_days);
}

/* `lost` is the share of all that can be lost which wrongs have taken. A tie outlives any wrong,
 * but good company does not, or a killer could grow dear by talking every day. */
static af_attached attached(const af_world *world, af_name who, af_name of, const af_bond *bond,
                            double lost)
{
    af_attached a = {.kept = 1};
    if (!of || of == AF_STRANGER || of == who)
        return a;
    double given[] = {[AF_BY_TIE] = af_tie_attachment(world, who, of),
                      [AF_BY_OPINION] = by_opinion(world, who, of),
                      [AF_BY_COMPANY] = bond ? by_company(world, who, bond) : 0};
    for (size_t source = 0; source < AF_COUNT(given); source++) {
        double kept =
            1 - lost * (source == AF_BY_COMPANY ? 1 : af_constants_of(world)->estrangement);
        if (given[source] * kept > a.given * a.kept)
            a = (af_attached){source, given[source], .kept = kept};
    }
    return a;
}

static double dearness(const af_constants *k, double attachment)
{
    return af_ramp(attachment, k->close_from, k->close_at);
}

/* How far a wrong was done to the character itself, or to someone dear to it. */
static double share_suffered(const af_world *world, af_name who, const af_trace *wrong)
{
    if (af_was_done_to(wrong, who))
        return 1;
    const af_bond *bond = wrong->target ? af_bond_find(world, who, wrong->target) : NULL;
    return dearness(af_constants_of(world), attached(world, who, wrong->target, bond, 0).given);
}

/* The share that the gravest such wrong takes away. */
static double estrangement(const af_world *world, af_name who, const af_bond *bond,
                           const af_trace **gravest)
{
    const af_constants *k = af_constants_of(world);
    double most = 0;
    AF_EACH_TRACE (trace, bond) {
        double share = af_unforgivable(k, af_trace_hold(trace, k, world->header.now_ms));
        if (share > most && (share *= share_suffered(world, who, trace)) > most) {
            most = share;
            *gravest = trace;
        }
    }
    return most;
}

af_attached af_attachment_parts(const af_world *world, af_name who, af_name of)
{
    const af_bond *bond = of ? af_bond_find(world, who, of) : NULL;
    af_attached a = attached(world, who, of, bond, 0);
    const af_trace *wrong = NULL;
    double lost = a.given > 0 ? estrangement(world, who, bond, &wrong) : 0;
    if (lost > 0)
        a = attached(world, who, of, bond, lost);
    a.wrong = a.given > 0 ? wrong : NULL;
    return a;
}

double af_attachment(const af_world *world, af_name who, af_name of)
{
    af_attached a = af_attachment_parts(world, who, of);
    return a.given * a.kept;
}

double af_care(const af_world *world, af_name who, af_name of)
{
    const af_constants *k = af_constants_of(world);
    af_evidence all = af_opinion_evidence(world, who, of);
    double opinion = af_tanh(af_evidence_total(&all, k));
    /* Most witnesses have nothing that could attach them, and need not look. */
    if (all.in_favour <= k->attached_from && !af_has_ties(world) &&
        !af_truce_find(world, who, of) && !af_bond_find(world, who, of))
        return opinion;
    double attachment = af_attachment(world, who, of);
    return attachment > opinion ? opinion + (attachment - opinion) * dearness(k, attachment)
                                : opinion;
}

/* Its opinion without his wrongs to others. Otherwise a crime would make it willing to tell. */
static double devotion(const af_world *world, af_name who, af_name of)
{
    const af_bond *bond = af_bond_find(world, who, of);
    af_evidence all = af_opinion_evidence(world, who, of);
    double sum = all.in_favour + all.against;
    if (all.in_favour <= 0 || af_truce_find(world, who, of))
        return af_tanh(sum);
    AF_EACH_TRACE (trace, bond)
        if (trace->is_wrong)
            sum -= af_trace_evidence(trace, world->header.now_ms) *
                   (1 - share_suffered(world, who, trace));
    return af_tanh(sum) * (1 - estrangement(world, who, bond, &(const af_trace *){NULL}));
}

double af_loyalty(const af_world *world, af_name who, af_name of)
{
    const af_constants *k = af_constants_of(world);
    return af_max(af_ramp((float)devotion(world, who, of), k->loyal_from, k->loyal_at),
                  dearness(k, af_attachment(world, who, of)));
}
