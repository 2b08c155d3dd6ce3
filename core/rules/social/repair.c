#include "core/rules/social/repair.h"

#include "core/model/gravity.h"
#include "core/rules/memory/memory.h"

/* An apology to someone else counts for this much with a witness of both. */
#define OVERHEARD 0.5

/* A forgotten deed has no target, and may have been to anyone. */
static bool was_to(const af_trace *trace, af_name target)
{
    return trace->target == target || trace->state == AF_TRACE_OLDER;
}

/* A goal's loss is undone by its gain. */
static bool undoes(const af_report *report, const af_trace *trace)
{
    return trace->is_wrong && !trace->pardoned && was_to(trace, report->target) &&
           trace->of_goal == report->of_goal &&
           (report->of_goal ? trace->act == report->act->name && report->act->effect > 0
                            : af_act_undoes(report->act, trace->act));
}

/* Answers that share of what is open, and takes `worth` of it off the wrong. */
static void mend(af_trace *wrong, uint16_t *open, uint16_t *other, double share, double worth)
{
    double answered = af_share(*open) * share, left = 1 - answered * worth;
    wrong->evidence *= (float)left;
    wrong->stake *= (float)left;
    wrong->is_mended |= answered * worth > 0;
    *other = af_share_stored(af_share(*other) * (1 - share * worth) / left);
    *open = af_share_stored((af_share(*open) - answered) / left);
}

/* One repair makes good one deed, and a faint one only a part of it. */
static void undo(const af_self *self, af_trace *wrong, double intensity, double worth)
{
    const af_constants *k = af_constants_of(self->world);
    double open = -af_trace_evidence(wrong, self->now_ms) * af_share(wrong->unrepaired);
    if (open <= 0)
        return;
    double one_deed = 2 * af_weight(k, af_severity(wrong->gravity));
    double share = fmin(intensity / af_share(wrong->intensity), 1) *
                   (wrong->count > 1 ? fmin(one_deed / open, 1) : 1);
    mend(wrong, &wrong->unrepaired, &wrong->unanswered, share, k->undoing_mends * worth);
    wrong->gravity *= (float)(1 - k->undoing_lifts * share);
}

static bool is_answered(const af_self *self, const af_report *report, const af_trace *trace)
{
    return report->act->apology && trace->is_wrong && trace->unanswered &&
           (self->name == report->target || was_to(trace, report->target));
}

static bool mends_any(const af_self *self, const af_report *report, const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond)
        if (undoes(report, trace) || is_answered(self, report, trace))
            return true;
    return false;
}

af_repair af_repair_wrongs(const af_self *self, const af_report *report, double intensity,
                           double habit)
{
    const af_act *act = report->act;
    af_repair repair = {.credit = !act->apology};
    if (!(act->apology || act->undoes.count || report->of_goal) ||
        !af_report_counts(report, self->name) || intensity <= 0)
        return repair;
    const af_constants *k = af_constants_of(self->world);
    const af_bond *known = af_bond_find(self->world, self->name, report->actor);
    double worth = pow(k->amends_repeats, habit);
    if (act->apology && self->name == report->target && !report->account)
        repair.apology = intensity * worth * (1 - af_bond_unforgivable(known, k, self->now_ms));
    if (!mends_any(self, report, known))
        return repair;
    af_bond *bond = af_bond_open(self->world, self->name, report->actor);
    AF_EACH_TRACE (trace, bond) {
        if (undoes(report, trace)) {
            /* Until the wrong has faded, doing more of the same is still making up for it. */
            double owed = trace->unrepaired ? 1 : af_trace_fading(trace, self->now_ms);
            repair.credit = fmin(repair.credit, 1 - owed);
            undo(self, trace, intensity, worth);
        }
        if (is_answered(self, report, trace))
            mend(trace, &trace->unanswered, &trace->unrepaired, intensity,
                 k->apology_mends * worth * (1 - af_unforgivable(k, trace->gravity)) *
                     (self->name == report->target ? 1 : OVERHEARD));
    }
    af_bond_close(self->world, self->name, bond);
    return repair;
}

static af_trace *later_repair(const af_self *self, const af_bond *bond, const af_report *wrong,
                              int64_t happened_ms)
{
    AF_EACH_TRACE (trace, bond) {
        const af_act *act = trace->evidence > 0 ? af_act_of(self->world->definition, trace) : NULL;
        if (act && af_act_undoes(act, wrong->act->name) && was_to(trace, wrong->target) &&
            af_happened_ms(self->world, trace) >= happened_ms)
            return trace;
    }
    return NULL;
}

void af_repair_in_hindsight(const af_self *self, const af_report *wrong, int64_t happened_ms)
{
    af_world *world = self->world;
    if (!later_repair(self, af_bond_find(world, self->name, wrong->actor), wrong, happened_ms))
        return;
    af_bond *bond = af_bond_open(world, self->name, wrong->actor);
    af_trace *repair = later_repair(self, bond, wrong, happened_ms);
    repair->evidence = repair->stake = 0;
    af_report report = {af_act_of(world->definition, repair), .target = wrong->target};
    AF_EACH_TRACE (trace, bond)
        if (undoes(&report, trace))
            undo(self, trace, af_share(repair->intensity), 1);
    af_bond_close(world, self->name, bond);
}
