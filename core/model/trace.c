#include "core/model/trace.h"

#include <math.h>

enum { RUNS_ON_STACK = 64 };
#define NEGLIGIBLE 1e-4

/* Deeds of one act that are taken to weigh alike. */
typedef struct {
    uint64_t kind;
    uint32_t trace, count;
    double sum;  /* Discounted among themselves. */
    double each; /* The size of one. */
    size_t order;
} run;

double af_evidence_of(double opinion)
{
    return opinion == 0 ? 0 : atanh(af_clamp(opinion, -0.99, 0.99));
}

static double repeats_of(const af_trace *trace)
{
    return (double)trace->repeats / AF_AMOUNT_SCALE;
}

static double power(double base, uint32_t exponent)
{
    double result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        result *= exponent & 1 ? base : 1;
    return result;
}

double af_trace_fading(const af_trace *trace, int64_t now_ms)
{
    return now_ms == trace->weighed_ms ? 1 : exp2(-af_trace_halvings(trace, now_ms));
}

double af_trace_evidence(const af_trace *trace, int64_t now_ms)
{
    return (trace->top + repeats_of(trace) * trace->rest) * af_trace_fading(trace, now_ms);
}

bool af_trace_has_faded(const af_trace *trace, int64_t now_ms)
{
    double most =
        fmaxf(fabsf(trace->top) + fabsf(trace->rest), fmaxf(fabsf(trace->stake), trace->harm));
    return most * af_trace_fading(trace, now_ms) < NEGLIGIBLE;
}

void af_trace_reweigh(af_trace *trace, int64_t now_ms)
{
    double fading = af_trace_fading(trace, now_ms);
    trace->top = (float)(trace->top * fading);
    trace->rest = (float)(trace->rest * fading);
    trace->stake = (float)(trace->stake * fading);
    trace->harm = (float)(trace->harm * fading);
    trace->wound = (float)(trace->wound * fading);
    trace->heft = (float)af_trace_heft(trace, now_ms);
    trace->weighed_ms = now_ms;
}

void af_trace_follow(af_trace *trace, float lasts_ms, uint16_t repeats, int64_t now_ms)
{
    if (trace->lasts_ms != lasts_ms)
        af_trace_reweigh(trace, now_ms);
    trace->lasts_ms = lasts_ms;
    trace->repeats = repeats;
}

/* By act, and within an act from the weightiest. */
static int compare_runs(const void *left, const void *right)
{
    const run *a = left, *b = right;
    if (a->kind != b->kind)
        return AF_ORDER(a->kind, b->kind);
    return a->each != b->each ? AF_ORDER(b->each, a->each) : AF_ORDER(a->order, b->order);
}

/* Keeps them in order while they are few. More than that are left for the caller to sort. */
static void insert_run(run *runs, size_t *count, run new)
{
    size_t at = new.order = (*count)++;
    for (; at && *count <= RUNS_ON_STACK && compare_runs(&runs[at - 1], &new) > 0; at--)
        runs[at] = runs[at - 1];
    runs[at] = new;
}

static void insert_runs(run *runs, size_t *count, const af_trace *trace, uint32_t place,
                        double fading)
{
    if (!trace->weighed)
        return;
    double top = trace->top * fading, rest = trace->rest * fading, repeats = repeats_of(trace);
    uint32_t others = trace->weighed - 1u;
    insert_run(runs, count, (run){af_trace_kind(trace), place, 1, top, fabs(top), 0});
    if (others) {
        double each =
            repeats < 1 ? rest * (1 - repeats) / (1 - power(repeats, others)) : rest / others;
        insert_run(
            runs, count,
            (run){af_trace_kind(trace), place, others, rest, AF_LESSER(fabs(each), fabs(top)), 0});
    }
}

void af_trace_absorb(af_trace *trace, af_trace other, int64_t now_ms)
{
    af_trace_reweigh(trace, now_ms);
    af_trace_reweigh(&other, now_ms);
    run runs[4];
    size_t count = 0;
    insert_runs(runs, &count, trace, 0, 1);
    other.act = trace->act;
    other.of_goal = trace->of_goal;
    insert_runs(runs, &count, &other, 0, 1);
    double rest = 0, discount = 1, repeats = repeats_of(trace);
    for (size_t i = 1; i < count; i++) {
        rest += runs[i].sum * discount;
        discount *= power(repeats, runs[i].count);
    }
    trace->top = count ? (float)runs[0].sum : 0;
    trace->rest = (float)rest;
    trace->stake += other.stake;
    trace->harm += other.harm;
    trace->wound = AF_GREATER(trace->wound, other.wound);
    trace->span_ms += (float)AF_GREATER(other.learnt_ms - trace->learnt_ms, 0);
    trace->heft = AF_GREATER(trace->heft, other.heft);
    float evidence = fabsf(trace->top + (float)repeats * trace->rest);
    if (evidence > exp2f(trace->heft))
        trace->heft = log2f(evidence);
    trace->count = AF_LESSER((uint64_t)trace->count + other.count, UINT32_MAX);
    trace->weighed = AF_LESSER(trace->weighed + other.weighed, UINT8_MAX);
    trace->learnt_ms = AF_GREATER(trace->learnt_ms, other.learnt_ms);
    trace->pardoned &= other.pardoned;
}

double af_bond_evidence(const af_bond *bond, int64_t now_ms, double *parts)
{
    if (!bond)
        return 0;
    run few_runs[RUNS_ON_STACK];
    double few_shares[RUNS_ON_STACK / 2];
    bool is_large = bond->count > AF_COUNT(few_shares);
    run *runs = is_large ? af_alloc(2 * sizeof *runs * bond->count) : few_runs;
    double *shares = is_large ? af_alloc(sizeof *shares * bond->count) : few_shares;
    size_t count = 0;
    for (uint32_t i = bond->count; i-- > 0;) { /* Later ones mostly weigh more. */
        shares[i] = 0;
        insert_runs(runs, &count, &bond->traces[i], i, af_trace_fading(&bond->traces[i], now_ms));
    }
    if (count > RUNS_ON_STACK)
        qsort(runs, count, sizeof *runs, compare_runs);
    double discount = 1, sum = 0;
    for (size_t i = 0; i < count; i++) {
        discount = i && runs[i].kind == runs[i - 1].kind ? discount : 1;
        shares[runs[i].trace] += runs[i].sum * discount;
        discount *= power(repeats_of(&bond->traces[runs[i].trace]), runs[i].count);
    }
    /* In the traces' order, since that of the acts' ids may differ after a restart. */
    for (uint32_t i = 0; i < bond->count; i++) {
        sum += shares[i];
        if (parts)
            parts[i] = shares[i];
    }
    if (is_large) {
        free(runs);
        free(shares);
    }
    return sum;
}
