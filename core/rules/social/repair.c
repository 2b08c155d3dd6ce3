#include "core/rules/social/repair.h"

#include <assert.h>
#include <float.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/memory/memory.h"

/* A trace that is no wrong has nothing to answer for, so its `unanswered` holds the evidence that
 * it took off wrongs, as a share of this. */
#define RELIEF_MAX 8.0

/* Older things have no target, and may have been done to anyone. */
static bool may_be_to(const af_trace *trace, af_name target)
{
    return trace->target == target || trace->state == AF_TRACE_OLDER;
}

/* Whether or not the character minded that harm. A goal's loss is undone by its gain. */
static bool undoes(const af_report *report, const af_trace *trace)
{
    if (trace->pardoned || trace->of_goal != report->of_goal || !may_be_to(trace, report->target))
        return false;
    return report->of_goal
               ? trace->is_wrong && trace->act == report->act->name && report->act->effect > 0
               : af_act_undoes(report->act, trace->act);
}

static bool apologises_for(const af_self *self, const af_report *report, const af_trace *trace)
{
    return report->act->apology && trace->is_wrong && trace->unanswered &&
           (self->name == report->target || trace->target == report->target);
}

/* Old news of amends does nothing for a wrong that came after them. */
static bool follows(const af_self *self, const af_amends *amends, const af_trace *trace)
{
    return amends->happened_ms >= af_happened_ms(self->world, trace);
}

/* Answers `share` of the part of a wrong that is `open` to one kind of amends, and takes `worth` of
 * that off its evidence. Both open parts are shares of the evidence, so they are rescaled. */
static void mend(af_trace *wrong, uint16_t *open, double share, double worth)
{
    assert(share >= 0 && share <= 1 && worth >= 0 && worth < 1);
    uint16_t *other = open == &wrong->unanswered ? &wrong->unrepaired : &wrong->unanswered;
    double answered = af_share(*open) * share, left = 1 - answered * worth;
    wrong->evidence *= (float)left;
    wrong->stake *= (float)left;
    wrong->is_mended |= answered * worth > 0;
    *other = af_share_stored(af_share(*other) * (1 - share * worth) / left);
    *open = af_share_stored((af_share(*open) - answered) / left);
}

static double worth_of(const af_constants *k, const af_amends *amends)
{
    return af_pow(k->amends_repeats, amends->habit);
}

/* In whole deeds. A grave wrong is owed in full for as long as it holds the opinion down. */
static double amount_owed(const af_self *self, const af_trace *harm)
{
    double left =
        harm->is_wrong && harm->gravity > 0
            ? af_trace_hold(harm, af_constants_of(self->world), self->now_ms) / harm->gravity
            : af_trace_fading(harm, self->now_ms);
    return harm->habit * af_share(harm->unrepaired) * left;
}

/* The share of its gravity that a wrong keeps, by what is owed for it and what is still owed for
 * all. It lifts only with the last deed, or to harm again and undo that would ease the first. */
static double gravity_kept(const af_constants *k, double owed, double still_owed)
{
    double last = fmin(owed, 1);
    return still_owed >= last ? 1 : 1 - k->undoing_lifts * (1 - still_owed / last);
}

static void undo(const af_self *self, af_trace *harm, double share, double still_owed, double worth)
{
    const af_constants *k = af_constants_of(self->world);
    double kept = gravity_kept(k, fmax(amount_owed(self, harm), DBL_MIN), still_owed);
    /* Nobody can tell whether it is the one that was undone, if it is among older things. */
    bool is_eased = harm->is_wrong && harm->unrepaired && harm->state != AF_TRACE_OLDER;
    mend(harm, &harm->unrepaired, share, is_eased ? k->undoing_mends * worth : 0);
    if (is_eased)
        harm->gravity *= (float)kept;
}

/* One repair makes good one deed, so it is spread over all that is owed. Returns the share of its
 * own worth that it still earns. */
static double undo_all(const af_self *self, const af_amends *amends, af_bond *bond)
{
    const af_constants *k = af_constants_of(self->world);
    double owed = 0, credit = 1;
    AF_EACH_TRACE (trace, bond) {
        if (!undoes(amends->report, trace))
            continue;
        owed += amount_owed(self, trace);
        /* Until the harm has faded, doing more of the same is still making up for it. */
        credit = fmin(credit, trace->unrepaired ? 0 : 1 - af_trace_fading(trace, self->now_ms));
    }
    double share = amends->intensity < owed ? amends->intensity / owed : 1;
    AF_EACH_TRACE (trace, bond)
        if (undoes(amends->report, trace) && follows(self, amends, trace))
            undo(self, trace, share, owed * (1 - share), worth_of(k, amends));
    return credit;
}

static void apologise(const af_self *self, const af_amends *amends, af_bond *bond)
{
    const af_constants *k = af_constants_of(self->world);
    double worth = k->apology_mends * worth_of(k, amends) *
                   (self->name == amends->report->target ? 1 : k->overheard_apology);
    AF_EACH_TRACE (trace, bond)
        if (apologises_for(self, amends->report, trace) && follows(self, amends, trace))
            mend(trace, &trace->unanswered, amends->intensity,
                 worth * (1 - af_unforgivable(k, trace->gravity)));
}

static bool answers_any(const af_self *self, const af_report *report, const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond)
        if (undoes(report, trace) || apologises_for(self, report, trace))
            return true;
    return false;
}

static double evidence_against(const af_self *self, const af_bond *bond)
{
    af_evidence sum = {0};
    af_evidence_add_bond(&sum, bond, af_constants_of(self->world), self->now_ms);
    return sum.against;
}

static uint16_t relief_since(const af_self *self, const af_bond *bond, double before)
{
    return af_share_stored((evidence_against(self, bond) - before) / RELIEF_MAX);
}

af_repair af_repair_wrongs(const af_self *self, const af_amends *amends)
{
    const af_report *report = amends->report;
    const af_act *act = report->act;
    af_repair repair = {.credit = !act->apology};
    if (!(act->apology || act->undoes.count || report->of_goal) ||
        !af_report_counts(report, self->name) || amends->intensity <= 0)
        return repair;
    const af_constants *k = af_constants_of(self->world);
    const af_bond *known = af_bond_find(self->world, self->name, report->actor);
    if (act->apology && self->name == report->target && !report->account)
        repair.apology = amends->intensity * worth_of(k, amends) *
                         (1 - af_bond_unforgivable(known, k, self->now_ms));
    if (!answers_any(self, report, known))
        return repair;
    af_bond *bond = af_bond_open(self->world, self->name, report->actor);
    double before = evidence_against(self, bond);
    repair.credit *= undo_all(self, amends, bond);
    apologise(self, amends, bond);
    repair.relief = relief_since(self, bond, before);
    af_bond_close(self->world, self->name, bond);
    return repair;
}

static bool is_later_repair(const af_world *world, const af_trace *trace, const af_report *wrong,
                            int64_t happened_ms)
{
    const af_act *act = trace->is_wrong ? NULL : af_act_of(world->definition, trace);
    return act && af_act_undoes(act, wrong->act->name) && may_be_to(trace, wrong->target) &&
           af_happened_ms(world, trace) >= happened_ms;
}

void af_repair_in_hindsight(const af_self *self, const af_report *wrong, int64_t happened_ms)
{
    af_world *world = self->world;
    const af_bond *known = af_bond_find(world, self->name, wrong->actor);
    bool was_undone = false;
    AF_EACH_TRACE (trace, known)
        was_undone |= is_later_repair(world, trace, wrong, happened_ms);
    if (!was_undone)
        return;
    af_bond *bond = af_bond_open(world, self->name, wrong->actor);
    af_report report = {.target = wrong->target};
    af_amends amends = {&report, .happened_ms = self->now_ms};
    af_trace *repair = NULL;
    AF_EACH_TRACE (trace, bond) {
        if (!is_later_repair(world, trace, wrong, happened_ms))
            continue;
        /* One that earned nothing has been spent on another wrong. */
        if (trace->evidence > 0 && trace->target == wrong->target) {
            report.act = af_act_of(world->definition, repair = trace);
            amends.intensity = af_share(trace->intensity);
        }
        amends.habit += trace->habit;
        trace->evidence = trace->stake = 0;
    }
    amends.habit = fmax(amends.habit - amends.intensity, 0);
    if (repair) {
        double before = evidence_against(self, bond);
        undo_all(self, &amends, bond);
        repair->unanswered = relief_since(self, bond, before);
    }
    af_bond_close(world, self->name, bond);
}

static bool was_mended_by(const af_world *world, af_name who, const af_trace *wrong,
                          const af_trace *amends, const af_act *act)
{
    return wrong->is_wrong && wrong->is_mended && !wrong->pardoned &&
           (double)(af_happened_ms(world, wrong) - af_happened_ms(world, amends)) <=
               wrong->span_ms &&
           (undoes(&(af_report){act, .target = amends->target}, wrong) ||
            (act->apology && (who == amends->target || may_be_to(wrong, amends->target))));
}

/* Opens a wrong again, and gives back the gravity that the undoing had lifted. */
static void reopen(const af_constants *k, af_trace *wrong, const af_act *by, double growth,
                   double still_owed)
{
    wrong->evidence *= (float)growth;
    wrong->stake *= (float)growth;
    if (by->apology)
        wrong->unanswered = AF_AMOUNT_SCALE;
    if (af_act_undoes(by, wrong->act)) {
        double kept = gravity_kept(k, wrong->habit, still_owed / growth);
        wrong->gravity = kept > 0 ? fminf(wrong->gravity / (float)kept, 1) : wrong->gravity;
        wrong->unrepaired = AF_AMOUNT_SCALE;
    }
    wrong->is_mended = AF_LESSER(wrong->unanswered, wrong->unrepaired) < AF_AMOUNT_SCALE;
}

/* Exact for one wrong. Several share what was taken off them by their size. */
void af_repair_reverse(const af_world *world, af_name who, af_bond *bond, const af_trace *amends)
{
    const af_constants *k = af_constants_of(world);
    const af_act *act = af_act_of(world->definition, amends);
    if (!act || amends->is_wrong || !amends->unanswered)
        return;
    double left = 0, still_owed = 0;
    AF_EACH_TRACE (wrong, bond) {
        if (!was_mended_by(world, who, wrong, amends, act))
            continue;
        left -= af_trace_evidence(wrong, amends->learnt_ms);
        still_owed += wrong->habit * af_share(wrong->unrepaired);
    }
    if (!(left > 0))
        return;
    /* Some of those that it mended may have been pardoned or retracted since. */
    double growth = fmin(1 + RELIEF_MAX * af_share(amends->unanswered) / left,
                         1 / ((1 - k->apology_mends * act->apology) *
                              (1 - k->undoing_mends * (act->undoes.count > 0))));
    AF_EACH_TRACE (wrong, bond)
        if (was_mended_by(world, who, wrong, amends, act))
            reopen(k, wrong, act, growth, still_owed);
}

static bool is_help_with(const af_trace *trace, af_name goal)
{
    return trace->of_goal && trace->act == goal && trace->evidence > 0;
}

void af_take_back_credit(const af_self *self, const af_report *setback, double intensity)
{
    const af_bond *known = af_bond_find(self->world, self->name, setback->actor);
    double given = 0;
    AF_EACH_TRACE (trace, known)
        given += is_help_with(trace, setback->act->name) ? trace->habit : 0;
    if (given == 0)
        return;
    float kept = (float)fmax(1 - intensity / given, 0);
    af_bond *bond = af_bond_open(self->world, self->name, setback->actor);
    AF_EACH_TRACE (trace, bond) {
        if (is_help_with(trace, setback->act->name)) {
            trace->evidence *= kept;
            trace->stake *= kept;
            trace->habit *= kept;
        }
    }
    af_bond_close(self->world, self->name, bond);
}
