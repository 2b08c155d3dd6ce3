#include "core/rules/memory/readings.h"

#include "core/base/powers.h"
#include "core/model/days.h"
#include "core/model/gravity.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"

/* Our own guesses. What an act that says nothing of it shows, for each unit of its evidence. */
static const struct {
    double of_kindness, of_wrong;
} implied[] = {
    [AF_TRUST] = {1.5, 1.5},
    [AF_RESPECT] = {1, 1.5},
    [AF_ATTRACTION] = {0.2, 0.6},
};

typedef struct {
    const af_world *world;
    const af_constants *k;
    af_name who, of;
    af_reading_kind kind;

    double start, gains, losses;
    double talk;  /* The gains from pleasantries, which join the rest once they are limited. */
    af_days days; /* Of the gains. */
    double start_kept, gains_kept, talk_kept; /* The shares of them that count. */
} reading;

static double start_of(const reading *r)
{
    if (r->kind == AF_TRUST || r->kind == AF_RESPECT)
        return (r->kind == AF_RESPECT ? AF_RESPECT_OF_OPINION : 1) *
               af_evidence_of(af_opinion_written(r->world, r->who, r->of));
    const af_tie_kind *tie = af_tie(r->world, r->who, r->of);
    if (r->kind == AF_ATTRACTION)
        return tie && tie->is_partner ? AF_PARTNER_ATTRACTION : 0;
    /* An opinion of his group does not make him familiar. */
    af_start start = af_opinion_start(r->world, r->who, r->of);
    double by_tie = tie ? AF_TIE_FAMILIARITY : 0,
           by_name = start.their_group ? 0 : fabs(start.opinion);
    return fmax(by_tie + af_tie_attachment(r->world, r->who, r->of), by_name);
}

static double share_met(const reading *r, const af_trace *trace)
{
    return af_was_done_to(trace, r->who) || trace->target == r->of ? 1 : r->k->onlooker_share;
}

double af_reading_stated(af_reading_kind kind, const af_act *act, bool is_wrong)
{
    if (!act)
        return NAN;
    if (kind != AF_ATTRACTION)
        return kind == AF_TRUST ? act->trust : act->respect;
    /* An advance that it resents draws nobody. */
    return act->appeal == 0 || (act->intimate && is_wrong) ? NAN : act->appeal;
}

bool af_reading_is_for_target(af_reading_kind kind, const af_act *act)
{
    return kind == AF_ATTRACTION && act && act->intimate && act->appeal > 0;
}

double af_reading_implied(af_reading_kind kind, const af_act *act, bool is_wrong)
{
    if (is_wrong)
        return implied[kind].of_wrong;
    return act && act->is_pleasantry ? 0 : implied[kind].of_kindness;
}

static double by_statement(const reading *r, const af_act *act, const af_trace *trace, double shown)
{
    bool is_spent = (act->apology || act->undoes.count) && trace->evidence == 0;
    if (shown > 0 && is_spent)
        return 0;
    if (af_reading_is_for_target(r->kind, act) && !af_was_done_to(trace, r->who))
        return 0;
    /* A feat is respected as much by those who watch it. */
    double share =
        r->kind == AF_RESPECT || af_was_done_to(trace, r->who) ? 1 : r->k->onlooker_share;
    share *= trace->accident ? r->k->accident_weight : 1;
    share *= shown < 0 ? 1 - (double)trace->excused / AF_FELT_SCALE : 1;
    return shown * share * trace->habit * af_trace_fading(trace, r->world->header.now_ms);
}

/* A kindness that was done day after day is relied on for as long as the company is remembered. */
static double by_constancy(const reading *r, const af_act *act, const af_trace *trace)
{
    if (act && (act->is_pleasantry || act->apology || act->undoes.count))
        return 0;
    return AF_COMPANY_TRUST * af_company_size(trace, r->who) * (af_trace_days(trace) - 1) *
           af_days_kept(trace, r->k, r->world->header.now_ms);
}

static double amount_of(const reading *r, const af_trace *trace)
{
    int64_t now_ms = r->world->header.now_ms;
    if (trace->is_ruling || trace->is_own_lie)
        return 0;
    if (r->kind == AF_FAMILIARITY)
        return AF_MEETING_WEIGHT * trace->count * af_days_kept(trace, r->k, now_ms) *
               (trace->account ? AF_HEARSAY_FAMILIARITY : share_met(r, trace));
    const af_act *act = af_act_of(r->world->definition, trace);
    double shown = af_reading_stated(r->kind, act, trace->is_wrong);
    if (!isnan(shown)) {
        shown = by_statement(r, act, trace, shown);
    } else {
        shown =
            af_reading_implied(r->kind, act, trace->is_wrong) * af_trace_evidence(trace, now_ms);
        if (r->kind == AF_TRUST && trace->evidence > 0)
            shown += by_constancy(r, act, trace);
    }
    if (r->kind == AF_TRUST)
        return shown * (shown > 0 ? r->k->trust_gain : r->k->trust_loss);
    return shown * AF_REGARD_WEIGHT;
}

/* What it has itself done to him makes him familiar too. */
static void visit_amounts(reading *r, af_reading_visitor *visit, void *context)
{
    const af_bond *bond = af_bond_find(r->world, r->who, r->of);
    AF_EACH_TRACE (trace, bond)
        visit(r->of, trace, amount_of(r, trace), context);
    bond = r->kind == AF_FAMILIARITY ? af_bond_find(r->world, r->who, r->who) : NULL;
    AF_EACH_TRACE (trace, bond)
        if (trace->target == r->of)
            visit(r->who, trace, amount_of(r, trace), context);
}

static bool is_talk(const af_world *world, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    return act && act->is_pleasantry && !act->apology;
}

static void add_amount(af_name actor, const af_trace *trace, double amount, void *context)
{
    (void)actor;
    reading *r = context;
    if (amount > 0 && r->kind != AF_FAMILIARITY && is_talk(r->world, trace))
        r->talk += amount;
    else
        *(amount > 0 ? &r->gains : &r->losses) += amount;
    if (amount > 0)
        af_days_add(&r->days, trace);
}

/* No number of deeds in one day earns much trust or love, or makes someone well known. */
static double most_gained(const reading *r)
{
    if (r->kind == AF_RESPECT)
        return AF_RESPECT_LIMIT;
    double daily = r->kind == AF_TRUST        ? r->k->trust_gain
                   : r->kind == AF_ATTRACTION ? AF_DAY_ATTRACTION
                                              : AF_DAY_FAMILIARITY;
    return daily * sqrt(1 + af_days_count(&r->days));
}

/* Returns the sum whose tanh is the reading. */
static double weigh(reading *r)
{
    if (!r->of || r->of == AF_STRANGER || r->of == r->who)
        return 0;
    r->start = start_of(r);
    visit_amounts(r, add_amount, r);
    r->talk_kept = af_opinion_scale(r->talk / r->k->pleasantry_limit);
    r->gains += r->talk * r->talk_kept;
    /* What is in his favour does not count while he cannot be forgiven. */
    double kept = r->kind == AF_FAMILIARITY
                      ? 1
                      : 1 - af_bond_unforgivable(af_bond_find(r->world, r->who, r->of), r->k,
                                                 r->world->header.now_ms);
    r->start_kept = r->start > 0 ? kept : 1;
    r->gains_kept = r->gains > 0 ? kept * af_opinion_scale(r->gains / most_gained(r)) : 0;
    return r->start * r->start_kept + r->gains * r->gains_kept + r->losses;
}

double af_reading(const af_world *world, af_name who, af_name of, af_reading_kind kind)
{
    return af_tanh(weigh(&(reading){world, af_constants_of(world), who, of, kind, .start = 0}));
}

typedef struct {
    const reading *r;
    double scale;
    af_reading_visitor *visit;
    void *context;
} scaling;

static void visit_scaled(af_name actor, const af_trace *trace, double amount, void *context)
{
    const scaling *s = context;
    double weight = amount * s->scale;
    if (amount > 0)
        weight *= s->r->gains_kept * (is_talk(s->r->world, trace) ? s->r->talk_kept : 1);
    if (weight != 0)
        s->visit(actor, trace, weight, s->context);
}

void af_reading_visit(const af_world *world, af_name who, af_name of, af_reading_kind kind,
                      af_reading_visitor *visit, void *context)
{
    reading r = {world, af_constants_of(world), who, of, kind, .start = 0};
    double scale = af_opinion_scale(weigh(&r));
    if (r.start * r.start_kept != 0)
        visit(of, NULL, r.start * r.start_kept * scale, context);
    if (r.gains != 0 || r.losses != 0)
        visit_amounts(&r, visit_scaled, &(scaling){&r, scale, visit, context});
}

double af_blame(const af_world *world, af_name who, af_name of, af_name value)
{
    if (!of || of == AF_STRANGER || af_truce_find(world, who, of))
        return 0;
    const af_bond *bond = af_bond_find(world, who, of);
    double sum = 0;
    AF_EACH_TRACE (trace, bond) {
        const af_act *act = trace->is_wrong ? af_act_of(world->definition, trace) : NULL;
        if (act && act->breaks && act->value == value)
            sum -= af_trace_evidence(trace, world->header.now_ms);
    }
    return af_tanh(sum);
}
