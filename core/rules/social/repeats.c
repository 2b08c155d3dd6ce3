#include "core/rules/social/repeats.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "core/model/days.h"
#include "core/rules/memory/memory.h"

/* With a ratio of 0, the faintest first deed would be worth as much as a whole one. */
#define LEAST_RATIO 0.01

enum { WEIGHT_MAX = 64, HALVINGS = 32 };

static bool is_of_kind(const af_world *world, const af_trace *trace, const af_report *report)
{
    if (trace->act == report->act->name)
        return trace->of_goal == report->of_goal;
    const af_act *act = report->act->counts_as ? af_act_of(world->definition, trace) : NULL;
    return act && act->counts_as == report->act->counts_as;
}

/* A wrong that will soon be forgotten hardly makes a lasting one a repeat. If it did, doing both
 * would in time look better than doing only the worse. But two that merge last equally long. */
static double share_counted(const af_trace *earlier, const af_report *report, double lasts_ms)
{
    if (!earlier->is_wrong || earlier->lasts_ms >= lasts_ms)
        return 1;
    if (earlier->act == report->act->name && earlier->target == report->target &&
        earlier->id == report->id)
        return 1;
    double ratio = earlier->lasts_ms / lasts_ms;
    return ratio * ratio;
}

/* Each whole deed closes the same share of what is left below a limit. */
static double saturating(double weight, double intensity, double before, double ratio, double most)
{
    double limit = ratio < 1 ? fmin(weight / (1 - ratio), most) : most;
    if (isinf(limit))
        return weight * intensity;
    double kept = fmax(1 - weight / limit, LEAST_RATIO);
    return fmax(limit - before, 0) * (1 - (intensity == 1 ? kept : af_pow(kept, intensity)));
}

/* The sum grows as the square root of the number of deeds, once they are more than `in_full`. */
static double adding_up(double weight, double intensity, double before, double in_full)
{
    double base = before + in_full * weight, gain = 2 * in_full * weight * weight * intensity;
    return gain / (sqrt(base * base + gain) + base);
}

/* The share of a pleasantry that is welcome from someone with these wrongs to his name. */
static double welcome_of(const af_self *self, const af_bond *bond)
{
    const af_constants *k = af_constants_of(self->world);
    af_evidence known = {0};
    af_evidence_add_bond(&known, bond, k, self->now_ms);
    return af_exp(known.against / k->pleasantry_limit);
}

/* What a doer has done of one kind so far. */
typedef struct {
    double evidence;
    double habit; /* How many deeds it comes to. */
    double haste; /* Of kindnesses: 1 if all are of today, and toward 0 as their days add up. */
} earlier;

static double gain_of(const af_constants *k, const af_act *act, const af_judgement *j,
                      earlier before, double welcome)
{
    double weight = fabs(j->weight);
    if (j->weight < 0 && act->repeats < 0)
        return adding_up(weight, j->intensity, before.evidence, k->wrongs_in_full);
    /* Within one day the ratio is squared, or a heap of gifts would outdo a long courtship. */
    double ratio = act->repeats < 0 ? k->kindness_repeats : act->repeats;
    return saturating(
        weight, j->intensity, before.evidence, ratio * (1 - before.haste * (1 - ratio)),
        j->weight > 0 && act->is_pleasantry ? k->pleasantry_limit * welcome : INFINITY);
}

double af_repeats_sum(const af_constants *constants, float repeats, const af_trace *trace,
                      double deeds)
{
    earlier none = {.haste = trace->is_wrong ? 0 : constants->haste / af_trace_days(trace)};
    return gain_of(constants, &(af_act){.repeats = repeats},
                   &(af_judgement){.weight = trace->is_wrong ? -1 : 1, .intensity = deeds}, none,
                   1);
}

static inline earlier earlier_deeds(const af_self *self, const af_bond *bond,
                                    const af_report *report, bool is_wrong, double lasts_ms)
{
    earlier sum = {0};
    af_days days = {0};
    AF_EACH_TRACE (trace, bond) {
        if (!is_of_kind(self->world, trace, report))
            continue;
        double fading = af_trace_fading(trace, self->now_ms);
        if (trace->is_wrong == is_wrong)
            sum.evidence +=
                fabsf(trace->evidence) * fading * share_counted(trace, report, lasts_ms);
        sum.habit += trace->habit * fading;
        if (!is_wrong && trace->evidence > 0)
            af_days_add(&days, trace);
    }
    if (!is_wrong)
        sum.haste = af_constants_of(self->world)->haste / af_days_with(&days, self->now_ms);
    return sum;
}

/* A trace does not keep the weight of one of its deeds, so that is found by halving. */
double af_repeat_share_kept(const af_self *self, const af_report *report, const af_trace *trace,
                            const af_bond *then, const af_bond *now)
{
    const af_constants *k = af_constants_of(self->world);
    double fading = af_trace_fading(trace, self->now_ms);
    earlier was = earlier_deeds(self, then, report, trace->is_wrong, trace->lasts_ms),
            is = earlier_deeds(self, now, report, trace->is_wrong, trace->lasts_ms);
    af_judgement deeds = {.intensity = trace->habit * fading};
    if (is.evidence <= was.evidence || deeds.intensity <= 0)
        return 1;
    double low = 0, high = WEIGHT_MAX, gain = 0;
    for (int i = 0; i < HALVINGS; i++) {
        deeds.weight = (trace->is_wrong ? -1 : 1) * (low + high) / 2;
        gain = gain_of(k, report->act, &deeds, was, 1);
        *(gain < fabsf(trace->evidence) * fading ? &low : &high) = fabs(deeds.weight);
    }
    return gain > 0 ? gain_of(k, report->act, &deeds, is, 1) / gain : 0;
}

af_repeat af_repeat_of(const af_self *self, const af_bond *bond, const af_report *report,
                       const af_judgement *judgement, double lasts_ms)
{
    const af_constants *k = af_constants_of(self->world);
    af_repeat repeat = {.feeling = 1};
    bool is_wrong = judgement->weight < 0;
    double weight = fabs(judgement->weight);
    earlier before = earlier_deeds(self, bond, report, is_wrong, lasts_ms);
    repeat.habit = before.habit;
    if (self->name == report->actor)
        repeat.feeling -= k->dulling * (1 - af_pow(k->kindness_repeats, repeat.habit));
    if (!af_report_counts(report, self->name) || weight * judgement->intensity == 0)
        return repeat;
    double welcome = report->act->is_pleasantry && !is_wrong ? welcome_of(self, bond) : 1,
           gain = gain_of(k, report->act, judgement, before, welcome);
    assert(gain >= 0);
    repeat.evidence = copysign(gain, judgement->weight);
    repeat.built_up = (before.evidence + gain) / weight;
    double alone = before.evidence > 0 ? gain_of(k, report->act, judgement,
                                                 (earlier){.haste = before.haste}, welcome)
                                       : 0;
    if (alone > 0) {
        repeat.discount = 1 - gain / alone;
        repeat.feeling += is_wrong ? k->sharpening * fmin(before.evidence / weight, 1)
                                   : -k->dulling * repeat.discount;
    }
    repeat.feeling *= welcome;
    return repeat;
}
