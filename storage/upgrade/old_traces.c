#include "storage/upgrade/old_traces.h"

#include <string.h>

#include "core/definition/repertoire.h"
#include "core/model/gravity.h"
#include "core/world/validation.h"
#include "proto/wire/limits.h"

#define OLD_DEFAULT_LASTS_MS ((float)(7 * AF_DAY_MS))
/* A float that has halved more often than this has nothing left to restore. */
#define HALVINGS_MAX 150
/* Any more of a trace's age would use up the time for which a grave wrong sets a ceiling. */
#define HALVINGS_KEPT 8.0

static bool is_whole(const af_old_trace *old, int64_t now_ms)
{
    float amounts[] = {old->top,  old->rest,  old->stake,   old->harm,
                       old->heft, old->wound, old->span_ms, old->lasts_ms};
    return af_are_amounts(amounts, AF_COUNT(amounts)) && af_time_is_valid(old->weighed_ms) &&
           af_time_is_valid(old->learnt_ms) && old->weighed_ms <= now_ms &&
           old->learnt_ms <= now_ms && old->lasts_ms >= 1 && old->wound >= 0 && old->span_ms >= 0 &&
           old->repeats <= AF_AMOUNT_SCALE;
}

/* What its amounts come to at another time, as a share of what is stored. */
static double fading_at(const af_old_trace *old, int64_t ms)
{
    return exp2(fmin((double)(old->weighed_ms - ms) / old->lasts_ms, HALVINGS_MAX));
}

/* Deeds of one trace that are taken to weigh alike. */
typedef struct {
    af_trace_upgrade *trace;
    uint32_t count;
    double sum, each; /* As stored; and the size of one, now. */
    size_t order;
} run;

static int by_act_then_size(const void *left, const void *right)
{
    const run *a = left, *b = right;
    if (a->trace->kind != b->trace->kind)
        return AF_ORDER(a->trace->kind, b->trace->kind);
    return a->each != b->each ? AF_ORDER(b->each, a->each) : AF_ORDER(a->order, b->order);
}

/* Format 1 discounts repeats when it reads them, across all the traces of an act and from the
 * weightiest deed down. In format 2 each trace holds its own share. */
static void share_evidence(af_trace_upgrade *traces, size_t count, int64_t now_ms)
{
    run *runs = af_alloc(2 * count * sizeof *runs);
    size_t made = 0;
    for (size_t i = count; i-- > 0;) {
        const af_old_trace *old = &traces[i].old;
        if (!old->weighed)
            continue;
        double fading = fading_at(old, now_ms), repeats = af_share(old->repeats),
               top = fabsf(old->top) * fading;
        runs[made] = (run){&traces[i], 1, old->top, top, made};
        made++;
        uint32_t others = old->weighed - 1u;
        if (!others)
            continue;
        double part = repeats < 1 ? (1 - repeats) / (1 - pow(repeats, others)) : 1.0 / others;
        runs[made] =
            (run){&traces[i], others, old->rest, fmin(fabsf(old->rest) * fading * part, top), made};
        made++;
    }
    if (made)
        qsort(runs, made, sizeof *runs, by_act_then_size);
    double discount = 1;
    for (size_t i = 0; i < made; i++) {
        af_trace_upgrade *trace = runs[i].trace;
        discount = i && trace->kind == runs[i - 1].trace->kind ? discount : 1;
        trace->new.evidence += (float)(runs[i].sum * discount);
        discount *= pow(af_share(trace->old.repeats), runs[i].count);
    }
    free(runs);
}

/* The effect of its gravest deed, times that deed's intensity and how far it touched the
 * character. `fresh` takes the stored amounts to the time that counts. */
static double felt_size(const af_old_trace *old, bool is_wrong, double effect, double fresh)
{
    if (is_wrong && old->wound > 0)
        return sqrt(old->wound * fresh);
    /* Its own deed or a hidden one left no evidence, but was held as firmly as if it had. */
    if (!old->weighed)
        return exp2f(old->heft) * fresh;
    /* The stakes of repeats are summed, so the latest deed's intensity stands in for one. */
    if (old->stake != 0)
        return fmin(fabsf(old->stake) * fresh,
                    (effect > 0 ? effect : 1) * af_share(old->intensity));
    return tanh(fabsf(old->top) * fresh);
}

/* What is remembered is as grave as when it was done. What is forgotten has faded since. */
static double gravity_of(const af_trace_upgrade *trace, const af_rememberer *who)
{
    const af_old_trace *old = &trace->old;
    if (old->pardoned)
        return 0;
    double fresh = fading_at(old, old->state == AF_TRACE_REMEMBERED ? old->learnt_ms : who->now_ms);
    double effect = trace->act ? fabsf(trace->act->effect) : 0;
    double size = fmin(felt_size(old, trace->new.is_wrong, effect, fresh), 1);
    if (effect == 0) /* It has only tags, or is a goal, or an act of another world. */
        effect = af_clamp(old->count == 1 ? old->harm * fresh : 0, size, 1);
    double gravity = effect * effect * fmin(size, effect);
    if (!old->accident || old->wound > 0)
        return gravity;
    return fmin(gravity * who->constants->accident_weight,
                af_gravity(who->constants->ceiling_from) / 2);
}

/* Its deeds are taken to be spread evenly over its span. */
static double habit_of(const af_old_trace *old)
{
    double spread = M_LN2 * old->span_ms / old->lasts_ms;
    return old->count * af_share(old->intensity) * (spread > 0 ? -expm1(-spread) / spread : 1) /
           fmax(fading_at(old, old->learnt_ms), 1);
}

/* A memory is as vivid as its trace is fresh, so that stays that many half-lives old. It
 * is held as firmly as if it had always lasted so long, or a murder that had begun to fade would be
 * the first thing to be forgotten. */
static void last_by_gravity(af_trace *trace, const af_rememberer *who)
{
    double first_heft = af_trace_heft(trace, trace->learnt_ms);
    if (af_trace_halvings(trace, who->now_ms) > HALVINGS_KEPT)
        af_trace_reweigh(trace, who->now_ms - (int64_t)(HALVINGS_KEPT * trace->lasts_ms));
    double halvings = af_trace_halvings(trace, who->now_ms);
    trace->lasts_ms =
        (float)af_lasts_ms(who->constants, who->traits, trace->gravity, trace->evidence > 0);
    trace->lasts_by_gravity = true;
    trace->weighed_ms = who->now_ms - llrint(halvings * trace->lasts_ms);
    if (trace->state == AF_TRACE_REMEMBERED)
        trace->heft =
            (float)fmax(trace->heft, first_heft + af_trace_halvings(trace, trace->learnt_ms));
}

static af_trace carried_over(const af_old_trace *old)
{
    af_trace trace = {.weighed_ms = old->weighed_ms,
                      .learnt_ms = old->learnt_ms,
                      .account = old->account,
                      .count = old->count,
                      .stake = old->stake,
                      .threat = old->harm,
                      .habit = (float)habit_of(old),
                      .heft = old->heft,
                      .lasts_ms = old->lasts_ms,
                      .span_ms = old->span_ms,
                      .intensity = old->intensity,
                      .felt = old->felt,
                      .felt_intensity = old->felt_intensity,
                      .state = old->state,
                      .accident = old->accident,
                      .pardoned = old->pardoned};
    memcpy(trace.names, old->names, sizeof old->names);
    return trace;
}

static void judge(af_trace_upgrade *trace, const af_rememberer *who)
{
    const af_old_trace *old = &trace->old;
    af_trace *new = &trace->new;
    bool is_open = (new->evidence != 0 ? new->evidence : old->top) < 0;
    new->is_wrong = is_open || (old->pardoned && trace->act && trace->act->effect < 0);
    new->unanswered = new->unrepaired = is_open ? AF_AMOUNT_SCALE : 0;
    new->gravity = (float)gravity_of(trace, who);
    double alone = old->top + af_share(old->repeats) * old->rest;
    if (alone != 0)
        new->discount = (uint8_t)lrint(af_clamp(1 - new->evidence / alone, 0, 1) * AF_FELT_SCALE);
    if (trace->act ? trace->act->lasts_ms == 0 : old->lasts_ms == OLD_DEFAULT_LASTS_MS)
        last_by_gravity(new, who);
}

bool af_upgrade_traces(af_trace_upgrade *traces, size_t count, const af_rememberer *who)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_whole(&traces[i].old, who->now_ms))
            return false;
        traces[i].new = carried_over(&traces[i].old);
    }
    share_evidence(traces, count, who->now_ms);
    for (size_t i = 0; i < count; i++)
        judge(&traces[i], who);
    return true;
}

bool af_may_be_of_goal(const af_trace *trace, const af_act *act)
{
    return !act && !trace->account && trace->state != AF_TRACE_FAINT;
}

const af_act *af_old_act(const af_world *world, const char *name)
{
    static const char *const standard[] = {
        "greet",     "joke",    "praise",   "compliment", "thank",    "congratulate",
        "encourage", "promise", "calm",     "console",    "reassure", "apologise",
        "forgive",   "boast",   "complain", "warn",       "refuse",   "criticise",
        "mock",      "accuse",  "insult",   "condemn",    "threaten"};
    const af_act *act = af_act_find(&world->names, world->definition, name);
    if (!act || !act->is_standard)
        return act;
    for (size_t i = 0; i < AF_COUNT(standard); i++)
        if (strcmp(name, standard[i]) == 0)
            return act;
    return NULL;
}
