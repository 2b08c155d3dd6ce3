#include "core/model/trace.h"

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "proto/wire/limits.h"

#define NEGLIGIBLE 1e-4

double af_evidence_of(double opinion)
{
    return opinion == 0 ? 0 : af_atanh(af_clamp(opinion, -0.99, 0.99));
}

double af_trace_fading(const af_trace *trace, int64_t now_ms)
{
    return af_trace_idle_ms(trace, now_ms) ? af_exp2(-af_trace_halvings(trace, now_ms)) : 1;
}

double af_trace_evidence(const af_trace *trace, int64_t now_ms)
{
    return trace->evidence * af_trace_fading(trace, now_ms);
}

double af_trace_strife(const af_trace *trace, const af_constants *constants, int64_t now_ms)
{
    double minutes = (double)(now_ms - trace->learnt_ms) / AF_MINUTE_MS;
    return trace->has_gaps || trace->strife == 0
               ? 0
               : trace->strife * af_exp2(-minutes / constants->attack_minutes);
}

double af_trace_halvings_held(const af_trace *trace, const af_constants *constants)
{
    return constants->ceiling_half_lives * af_gravity(trace->gravity);
}

double af_trace_hold(const af_trace *trace, const af_constants *constants, int64_t now_ms)
{
    if (!trace->is_wrong)
        return 0;
    double overdue = af_trace_halvings(trace, now_ms) - af_trace_halvings_held(trace, constants);
    return overdue > 0 ? trace->gravity * af_exp2(-overdue) : trace->gravity;
}

bool af_trace_has_faded(const af_trace *trace, int64_t now_ms)
{
    double most = fmaxf(fabsf(trace->evidence), fmaxf(fabsf(trace->stake), trace->threat));
    return most * af_trace_fading(trace, now_ms) < NEGLIGIBLE;
}

void af_trace_reweigh(af_trace *trace, int64_t now_ms)
{
    double fading = af_trace_fading(trace, now_ms);
    trace->evidence = (float)(trace->evidence * fading);
    trace->stake = (float)(trace->stake * fading);
    trace->threat = (float)(trace->threat * fading);
    trace->habit = (float)(trace->habit * fading);
    trace->heft = (float)af_trace_heft(trace, now_ms);
    trace->weighed_ms = af_trace_clock(trace, now_ms);
}

void af_trace_follow(af_trace *trace, float lasts_ms, int64_t now_ms)
{
    if (trace->lasts_ms != lasts_ms)
        af_trace_reweigh(trace, now_ms);
    trace->lasts_ms = lasts_ms;
}

static uint16_t joint_share(uint16_t a, double a_evidence, uint16_t b, double b_evidence)
{
    double sum = a_evidence + b_evidence;
    return a == b || sum == 0
               ? AF_GREATER(a, b)
               : af_share_stored((af_share(a) * a_evidence + af_share(b) * b_evidence) / sum);
}

/* Brings its gravity and its amounts up to the present, so that it can be added to another. */
static void settle(af_trace *trace, const af_constants *constants, int64_t now_ms)
{
    if (trace->is_wrong)
        trace->gravity = (float)af_trace_hold(trace, constants, now_ms);
    af_trace_reweigh(trace, now_ms);
}

/* Its own, and those of the time by which the other lengthens its span. */
static float joint_gap_days(const af_trace *trace, const af_trace *other)
{
    double between = ((double)(other->learnt_ms - trace->learnt_ms) - other->span_ms) / AF_DAY_MS;
    return af_trace_gap_days(trace) +
           (between > 0 ? (float)fmax(floor(between) - 1, 0) + af_trace_gap_days(other) : 0);
}

void af_trace_absorb(af_trace *trace, af_trace other, const af_constants *constants, int64_t now_ms)
{
    settle(trace, constants, now_ms);
    settle(&other, constants, now_ms);
    int64_t learnt_ms = AF_GREATER(trace->learnt_ms, other.learnt_ms);
    trace->unanswered =
        joint_share(trace->unanswered, trace->evidence, other.unanswered, other.evidence);
    trace->unrepaired =
        joint_share(trace->unrepaired, trace->evidence, other.unrepaired, other.evidence);
    /* The longer half-life wins, so a further wrong never makes an earlier one fade sooner. */
    trace->lasts_ms = trace->pardoned ? other.lasts_ms : fmaxf(trace->lasts_ms, other.lasts_ms);
    trace->evidence += other.evidence;
    trace->stake += other.stake;
    trace->threat += other.threat;
    trace->habit += other.habit;
    float gap_days = joint_gap_days(trace, &other);
    trace->strife = (float)(af_trace_strife(trace, constants, learnt_ms) +
                            af_trace_strife(&other, constants, learnt_ms));
    trace->has_gaps = trace->strife == 0 && gap_days > 0;
    if (trace->has_gaps)
        trace->gap_days = gap_days;
    trace->gravity = fmaxf(trace->gravity, other.gravity);
    trace->span_ms += (float)(learnt_ms - trace->learnt_ms);
    trace->heft = fmaxf(trace->heft, other.heft);
    if (fabsf(trace->evidence) > af_exp2(trace->heft))
        trace->heft = (float)af_log2(fabsf(trace->evidence));
    trace->count = AF_LESSER((uint64_t)trace->count + other.count, UINT32_MAX);
    trace->learnt_ms = learnt_ms;
    trace->pardoned &= other.pardoned;
    trace->is_mended |= other.is_mended;
    trace->as_member |= other.as_member;
}

void af_trace_blur(af_trace *trace, const af_constants *constants, int64_t now_ms)
{
    bool is_over = fabs(af_trace_strife(trace, constants, now_ms)) < NEGLIGIBLE;
    if (!trace->has_gaps) /* Else those bytes are its gap_days. */
        trace->strife = is_over ? 0 : af_coarse(trace->strife);
    trace->evidence = af_fine(trace->evidence);
    trace->stake = af_fine(trace->stake);
    trace->habit = af_fine(trace->habit);
    trace->threat = af_coarse(trace->threat);
    trace->gravity = af_coarse(trace->gravity);
    trace->span_ms = af_fine(trace->span_ms);
    trace->heft = 0;
    trace->felt = trace->felt_intensity = trace->discount = 0;
}

void af_evidence_add_bond(af_evidence *sum, const af_bond *bond, const af_constants *constants,
                          int64_t now_ms)
{
    AF_EACH_TRACE (trace, bond) {
        af_evidence_add(sum, af_trace_evidence(trace, now_ms));
        double hold = trace->gravity > sum->hold ? af_trace_hold(trace, constants, now_ms) : 0;
        if (hold > sum->hold) {
            sum->hold = hold;
            sum->gravest = trace;
        }
    }
}

/* Goodwill is bent toward the ceiling and not cut off at it, so that every deed still counts a
 * little, and the order of any two histories is kept. */
static double goodwill_allowed(const af_evidence *sum, const af_constants *constants)
{
    if (sum->in_favour <= 0)
        return 0;
    double room = af_evidence_allowed(constants, sum->hold, sum->against) - sum->against;
    if (isinf(room))
        return sum->in_favour;
    return room > 0 ? room * af_tanh(sum->in_favour / room) : 0;
}

double af_evidence_withheld(const af_evidence *sum, const af_constants *constants)
{
    return sum->in_favour - goodwill_allowed(sum, constants);
}

double af_evidence_total(const af_evidence *sum, const af_constants *constants)
{
    return sum->against + goodwill_allowed(sum, constants);
}

const af_trace *af_bond_ruling(const af_bond *bond)
{
    AF_EACH_TRACE (trace, bond)
        if (trace->is_ruling)
            return trace;
    return NULL;
}

double af_bond_unforgivable(const af_bond *bond, const af_constants *constants, int64_t now_ms)
{
    double light = af_gravity(constants->ceiling_from), hold = 0;
    AF_EACH_TRACE (trace, bond)
        if (trace->gravity > light)
            hold = fmax(hold, af_trace_hold(trace, constants, now_ms));
    return af_unforgivable(constants, hold);
}
