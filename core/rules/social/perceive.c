#include "core/rules/social/perceive.h"

#include "core/model/gravity.h"
#include "core/rules/anger/provocation.h"
#include "core/rules/social/gossip.h"
#include "core/rules/social/knowledge.h"
#include "core/rules/social/reaction.h"
#include "core/rules/social/repair.h"
#include "core/rules/social/repeats.h"
#include "core/world/deed_ids.h"

/* However many light wrongs there are, they are remembered as no graver than one of this size. */
#define HEAPED_EFFECT_MAX 0.6
#define LEAST_HEFT 0.001

/* All that a deed comes to for one character. */
typedef struct {
    af_judgement judgement;
    af_repeat repeat;
    af_repair repair;
    af_stirred felt;
} perception;

static af_name subject_of(const af_self *self, const af_report *report)
{
    return report->hidden && self->name != report->actor ? 0 : report->actor;
}

static double gravity_of(const af_constants *k, const af_report *report, const af_judgement *j)
{
    return j->gravity * j->intensity * (j->effect < 0 ? 1 - j->excused : 1) *
           (report->accident ? k->accident_weight : 1);
}

static float lasts_ms(const af_self *self, const af_report *report, const perception *p)
{
    if (report->act->lasts_ms > 0)
        return report->act->lasts_ms;
    const af_judgement *j = &p->judgement;
    double heaped = fmin(j->gravity * fmin(p->repeat.built_up, 1), af_gravity(HEAPED_EFFECT_MAX));
    return (float)af_lasts_ms(af_constants_of(self->world), &self->character->traits,
                              fmax(j->gravity * j->intensity, heaped), j->effect > 0);
}

static af_trace trace_of(const af_self *self, const af_report *report, const perception *p)
{
    const af_constants *k = af_constants_of(self->world);
    const af_judgement *j = &p->judgement;
    bool counts = af_report_counts(report, self->name);
    double evidence = p->repeat.evidence * (p->repeat.evidence > 0 ? p->repair.credit : 1);
    double threat = k->threat_weight * af_weight(k, j->danger) * af_exposure(j) * (1 - j->excused) *
                    (report->accident ? k->accident_weight : 1) *
                    af_timidity(k, &self->character->traits);
    double heft = fmax(fabs(j->weight), af_weight(k, j->effect) / 4) * j->intensity;
    uint16_t open = evidence < 0 ? AF_AMOUNT_SCALE : 0;
    return (af_trace){
        .weighed_ms = self->now_ms,
        .learnt_ms = self->now_ms,
        .names = {report->act->name, report->target, report->id, report->cause},
        .count = 1,
        .evidence = (float)evidence,
        .stake =
            counts ? (float)(j->stake * j->intensity * (j->stake > 0 ? p->repair.credit : 1)) : 0,
        .threat = counts ? (float)threat : 0,
        .habit = (float)j->intensity,
        .strife = (float)j->strife,
        .gravity = (float)gravity_of(k, report, j),
        .heft = log2f((float)fmax(heft, LEAST_HEFT)),
        .lasts_ms = lasts_ms(self, report, p),
        .intensity = af_share_stored(report->intensity),
        .unanswered = open,
        .unrepaired = open,
        .felt = p->felt.emotion,
        .felt_intensity = lrintf(p->felt.peak * AF_FELT_SCALE),
        .excused = lrint(j->effect < 0 ? j->excused * AF_FELT_SCALE : 0),
        .discount = lrint(p->repeat.discount * AF_FELT_SCALE),
        .is_wrong = counts && j->weight < 0,
        .lasts_by_gravity = report->act->lasts_ms == 0,
        .accident = report->accident,
        .of_goal = report->of_goal,
    };
}

bool af_report_of(const af_world *world, af_name subject, const af_trace *trace, af_report *report)
{
    *report = (af_report){.act = af_act_of(world->definition, trace),
                          .actor = trace->id ? af_deed_id_find(world, trace->id)->actor : subject,
                          .target = trace->target,
                          .id = trace->id,
                          .cause = trace->cause,
                          .intensity = (double)trace->intensity / AF_AMOUNT_SCALE,
                          .accident = trace->accident,
                          .hidden = !subject,
                          .of_goal = trace->of_goal,
                          .account = af_account_of(world, trace)};
    return report->act;
}

static af_stirred relive(af_self *self, af_name subject, const af_trace *trace, double share)
{
    af_report report;
    af_act blamed_for = af_plain_act; /* What became of a goal, or an act of another world. */
    if (!af_report_of(self->world, subject, trace, &report)) {
        blamed_for.name = trace->act;
        blamed_for.effect =
            (float)AF_ORDER(trace->stake, 0) *
            (float)fmin(af_severity(trace->gravity / fmax(report.intensity, LEAST_HEFT)), 1);
        report.act = &blamed_for;
    }
    af_judgement judgement = af_judge(self, &report);
    /* What provoked it may be long over, and it was excused all the same. */
    judgement.praise *= 1 - (judgement.excused == 0 && judgement.care <= 0) *
                                (double)trace->excused / AF_FELT_SCALE;
    return af_react(self, &report, &judgement, share,
                    AF_OUTCOMES | (trace->pardoned ? AF_JUDGEMENTS : 0));
}

void af_dwell_on(af_self *self, af_name subject, const af_trace *trace, double share)
{
    af_stirred felt = relive(self, subject, trace, share);
    if (!felt.emotion || felt.emotion == trace->felt || subject != self->name)
        return;
    felt = relive(self, subject, trace, af_trace_fading(trace, self->now_ms));
    af_bond_open(self->world, self->name,
                 subject); /* It stays near, so there is nothing to close. */
    ((af_trace *)trace)->felt = felt.emotion;
    ((af_trace *)trace)->felt_intensity = lrintf(felt.peak * AF_FELT_SCALE);
}

/* Harm from someone to whom it was kind brings regret, and kindness from someone whom it wronged
 * brings that wrong back. */
static void recall_own_part(af_self *self, const af_report *report, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    const af_bond *own = af_bond_find(self->world, self->name, self->name);
    AF_EACH_TRACE (trace, own) {
        const af_act *act =
            trace->target == report->actor ? af_act_of(self->world->definition, trace) : NULL;
        if (!act || act->effect * j->effect >= 0)
            continue;
        double fresh = fmin(2 * af_trace_fading(trace, self->now_ms), 1),
               size = fabs(j->effect) * j->intensity;
        if (act->effect < 0)
            relive(self, self->name, trace, fresh * fmin(size / -act->effect, 1));
        else
            af_raise(self, AF_EMOTION_REGRET,
                     k->regret * size * fresh *
                         fmin(af_weight(k, act->effect) * af_share(trace->intensity), 1),
                     0, af_report_cause(report), report->actor);
    }
}

static bool is_cowed(const af_self *self, const af_report *report, const af_judgement *j)
{
    return j->stake < 0 && af_report_counts(report, self->name) && !report->accident &&
           (report->overpowering || af_is_overpowering(self, report->act, report->actor));
}

/* It fears the actor in place of blaming him, and keeps its anger for someone weaker. */
static void cower(af_self *self, const af_report *report, perception *p)
{
    double stake = p->judgement.stake * p->judgement.intensity;
    af_appraisal fear;
    af_appraisal_begin(&fear, af_report_cause(report), report->target);
    af_appraisal_add_prospect(&fear, stake);
    af_stirred felt = af_appraise(self, &fear);
    p->felt = felt.peak >= p->felt.peak ? felt : p->felt;
    af_displace(self, report->actor, -stake);
}

static void stir_temper(af_self *self, const af_report *report, const perception *p, float lasts)
{
    double stake = p->judgement.stake * p->judgement.intensity;
    if (af_report_counts(report, self->name) && (stake != 0 || p->repair.apology > 0))
        af_temper_react(self,
                        &(af_offence){.act = report->act,
                                      .cause = af_report_cause(report),
                                      .stake = report->act->apology
                                                   ? 0
                                                   : stake * (stake > 0 ? p->repeat.feeling : 1),
                                      .apology = p->repair.apology,
                                      .lasts_ms = lasts,
                                      .accident = report->accident});
}

static void take_in(af_self *self, const af_report *report, bool again, bool is_known,
                    bool provokes, int64_t learnt_ms)
{
    af_name subject = subject_of(self, report);
    perception p = {.judgement = af_judge(self, report)};
    const af_judgement *j = &p.judgement;
    p.repeat = af_repeat_of(self, af_bond_find(self->world, self->name, subject), report, j);
    p.repair = af_repair_wrongs(self, report, j->intensity, p.repeat.habit);
    bool cowed = is_cowed(self, report, j), is_apology = report->act->apology;
    uint32_t muted = (again && j->has_tags ? ~AF_FORTUNES : 0) |
                     (cowed || (!is_apology && p.repair.credit < 0.5) ? AF_JUDGEMENTS : 0);
    af_take_comfort(self, report, j);
    p.felt = af_react(self, report, j,
                      is_apology && self->name == report->target
                          ? p.repair.apology / fmax(j->intensity, LEAST_HEFT)
                          : p.repeat.feeling,
                      muted);
    af_take_to_heart(self, report, j, p.repeat.feeling, !is_known);
    if (cowed)
        cower(self, report, &p);
    if (self->name == report->target && af_report_counts(report, self->name) && !report->accident)
        recall_own_part(self, report, j);
    af_trace trace = trace_of(self, report, &p);
    trace.learnt_ms = learnt_ms;
    af_remember(self, subject, &trace, report->account);
    if (trace.is_wrong && (report->account || learnt_ms < self->now_ms))
        af_repair_in_hindsight(self, report,
                               report->account ? report->account->happened_ms : learnt_ms);
    if (provokes && !cowed)
        stir_temper(self, report, &p, trace.lasts_ms);
}

bool af_is_news(const af_world *world, af_name who, const af_report *report)
{
    return af_knowledge_of(world, who, report).is_news;
}

static void discard(af_world *world, af_name who, af_name subject, const af_trace *trace)
{
    af_bond *bond = af_bond_open(world, who, subject);
    af_bond_remove(world, who, bond, (af_trace *)trace);
    af_bond_close(world, who, bond);
}

void af_perceive(af_world *world, af_name who, const af_report *report, bool again)
{
    af_knowledge known = af_knowledge_of(world, who, report);
    if (!known.is_news)
        return;
    af_self self = af_self_open(world, who);
    if (known.outdated)
        discard(world, who, known.subject, known.outdated);
    /* A firmer account is no new provocation. */
    take_in(&self, report, again, known.outdated && !known.subject,
            !(known.outdated && known.subject), self.now_ms);
    if (world->definition->gossip_ms && report->act->news > 0 && who != report->actor)
        af_gossip_schedule(world, who);
}

void af_perceive_actor(af_world *world, af_name who, const af_trace *hidden, af_name actor)
{
    af_report report;
    af_trace old = *hidden;
    af_account account = old.account ? *af_account_of(world, hidden) : (af_account){0};
    bool is_ours = af_report_of(world, actor, hidden, &report);
    report.account = old.account ? &account : NULL;
    af_names_hold(&world->names, old.names, AF_COUNT(old.names));
    af_names_hold(&world->names, account.tellers, account.hops);
    af_self self = af_self_open(world, who);
    discard(world, who, 0, hidden);
    if (is_ours)
        take_in(&self, &report, false, true, true, old.learnt_ms);
    else
        af_remember(&self, actor, &old, report.account);
    af_names_drop(&world->names, account.tellers, account.hops);
    af_names_drop(&world->names, old.names, AF_COUNT(old.names));
}
