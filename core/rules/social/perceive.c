#include "core/rules/social/perceive.h"

#include <assert.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/anger/provocation.h"
#include "core/rules/memory/colour.h"
#include "core/rules/social/bereavement.h"
#include "core/rules/social/gossip.h"
#include "core/rules/social/joint.h"
#include "core/rules/social/knowledge.h"
#include "core/rules/social/reaction.h"
#include "core/rules/social/repair.h"
#include "core/rules/social/repeats.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/secrets.h"

/* How firmly a memory is held: by its weight, but at least by this share of what the deed would
 * weigh if it were done to the character itself, and never by nothing. */
#define ONLOOKER_HEFT 0.25
#define LEAST_HEFT 0.001

typedef enum {
    NEW_DEED,
    FIRMER_ACCOUNT, /* It is no new loss, and no new provocation. */
    NAMED_CULPRIT,  /* It is no new loss. */
} novelty;

/* All that a deed comes to for one character. */
typedef struct {
    const af_report *report;
    novelty novelty;
    int64_t happened_ms, learnt_ms;
    bool is_inherited;

    af_judgement judgement;
    af_repeat repeat;
    af_repair repair;
    float lasts_ms;
    af_stirred felt;
} perception;

static float half_life(const af_self *self, const perception *p, double gravity)
{
    const af_act *act = p->report->act;
    return act->lasts_ms > 0
               ? act->lasts_ms
               : af_coarse(af_lasts_ms(af_constants_of(self->world), &self->character->traits,
                                       gravity, p->judgement.effect > 0));
}

/* Faint deeds last longer as they heap up, though never as long as a grave one. Amends last by what
 * they earn, so that they do not prolong an earlier kindness with which they merge. */
static double lasting_gravity(const af_constants *k, const perception *p)
{
    const af_judgement *j = &p->judgement;
    double heaped =
        af_min(j->gravity * af_min(p->repeat.built_up, 1), af_gravity(k->heaped_effect));
    double own = af_max(j->gravity, af_lesson_gravity(p->report->act)) * j->intensity;
    return af_max(own, heaped) * (j->weight > 0 ? p->repair.credit : 1);
}

static void weigh(const af_self *self, af_name subject, perception *p)
{
    const af_report *report = p->report;
    const af_judgement *j = &p->judgement;
    af_judge(&p->judgement, self, report);
    double alone = j->gravity * j->intensity;
    p->lasts_ms = half_life(self, p, alone);
    p->repeat =
        af_repeat_of(self, af_bond_find(self->world, self->name, subject), report, j, p->lasts_ms);
    p->repair =
        af_repair_wrongs(self, &(af_amends){report, j->intensity, p->repeat.habit, p->happened_ms});
    if (report->of_goal && j->effect < 0)
        af_take_back_credit(self, report, j->intensity);
    double gravity = lasting_gravity(af_constants_of(self->world), p);
    if (gravity != alone)
        p->lasts_ms = half_life(self, p, gravity);
}

static float earned(const perception *p, double amount)
{
    return af_fine(amount > 0 ? amount * p->repair.credit : amount);
}

/* The gravity of a wrong sets a ceiling. Only a harm may do that, and only as far as it is minded,
 * or a deed that barely tips into being a wrong would set one all at once. No plain harm is near
 * the limit. */
static double gravity_as_wrong(const af_judgement *j, double gravity)
{
    return j->effect < 0 ? af_min(gravity, -2 * j->weight) : 0;
}

static af_trace trace_of(const af_self *self, const perception *p)
{
    const af_constants *k = af_constants_of(self->world);
    const af_report *report = p->report;
    const af_judgement *j = &p->judgement;
    bool counts = af_report_counts(report, self->name), is_wrong = counts && j->weight < 0;
    double excused = j->effect < 0 ? j->excused : 0;
    double fault = (1 - excused) * j->meant;
    double threat = k->threat_weight * af_weight(k, j->danger) * j->exposure * fault *
                    af_timidity(k, &self->character->traits);
    double gravity = is_wrong ? gravity_as_wrong(j, j->gravity * fault) : j->gravity * fault;
    double heft = af_max(fabs(j->weight), af_weight(k, j->effect) * ONLOOKER_HEFT) * j->intensity;
    return (af_trace){
        .weighed_ms = self->now_ms,
        .learnt_ms = p->learnt_ms,
        .names = {report->act->name, report->target, report->id, report->cause, report->with,
                  report->at},
        .count = 1,
        .evidence = earned(p, p->repeat.evidence),
        .stake = counts ? earned(p, j->stake * j->intensity) : 0,
        .threat = counts ? af_coarse(threat) : 0,
        .habit = (float)j->intensity,
        .strife = af_coarse(j->strife),
        .gravity = af_coarse(gravity * j->intensity),
        .heft = af_coarse(af_log2(af_max(heft, LEAST_HEFT))),
        .lasts_ms = p->lasts_ms,
        .intensity = af_share_stored(report->intensity),
        .unanswered = is_wrong ? AF_AMOUNT_SCALE : p->repair.relief,
        .unrepaired = is_wrong || (counts && j->effect < 0) ? AF_AMOUNT_SCALE : 0,
        .felt = p->felt.emotion,
        .felt_intensity = lrintf(p->felt.peak * AF_FELT_SCALE),
        .excused = lrint(excused * AF_FELT_SCALE),
        .discount = lrint(p->repeat.discount * AF_FELT_SCALE),
        .is_wrong = is_wrong,
        .lasts_by_gravity = report->act->lasts_ms == 0,
        .accident = report->accident,
        .alleged = report->alleged,
        .is_joint = report->actors != NULL,
        .as_member = af_colours_others(self->world, report->act, report->actor,
                                       report->account || p->novelty != NEW_DEED),
        .of_goal = report->of_goal,
        .is_inherited = p->is_inherited,
    };
}

bool af_report_of(const af_world *world, af_name subject, const af_trace *trace, af_report *report)
{
    *report = (af_report){.act = af_act_of(world->definition, trace),
                          .actor = subject || !trace->id ? subject
                                                         : af_deed_id_find(world, trace->id)->actor,
                          .target = trace->target,
                          .id = trace->id,
                          .cause = trace->cause,
                          .with = trace->with,
                          .at = trace->at,
                          .alleged = trace->alleged,
                          .is_own_lie = trace->is_own_lie,
                          .intensity = af_share(trace->intensity),
                          .accident = trace->accident,
                          .hidden = !subject,
                          .of_goal = trace->of_goal,
                          .account = af_account_of(world, trace)};
    return report->act;
}

static af_stirred relive(af_self *self, af_name subject, const af_trace *trace, double share)
{
    if (trace->is_own_lie)
        return (af_stirred){0};
    af_report report;
    af_act blamed_for = af_plain_act; /* What became of a goal, or an act of another world. */
    if (!af_report_of(self->world, subject, trace, &report)) {
        blamed_for.name = trace->act;
        blamed_for.effect =
            (float)AF_ORDER(trace->stake, 0) *
            (float)af_min(af_severity(trace->gravity / af_max(report.intensity, LEAST_HEFT)), 1);
        report.act = &blamed_for;
    }
    af_judgement judgement;
    af_judge(&judgement, self, &report);
    /* The excuse that it had at the time stands, though what provoked it is long over. */
    if (judgement.excused == 0 && judgement.care <= 0)
        judgement.praise *= 1 - (double)trace->excused / AF_FELT_SCALE;
    return af_react(self, &report, &judgement, share,
                    AF_OUTCOMES | (trace->pardoned ? AF_JUDGEMENTS : 0));
}

void af_dwell_on(af_self *self, af_name subject, const af_trace *trace, double share)
{
    af_stirred felt = relive(self, subject, trace, share);
    if (!felt.emotion || felt.emotion == trace->felt || subject != self->name)
        return;
    felt = relive(self, subject, trace, af_trace_fading(trace, self->now_ms));
    af_bond *bond = af_bond_open(self->world, self->name, subject);
    ((af_trace *)trace)->felt = felt.emotion;
    ((af_trace *)trace)->felt_intensity = lrintf(felt.peak * AF_FELT_SCALE);
    af_bond_close(self->world, self->name, bond);
}

/* Harm from someone to whom it was kind brings regret, and kindness from someone whom it wronged
 * brings that wrong back. */
static void recall_own_part(af_self *self, const af_report *report, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    const af_bond *own = af_bond_find(self->world, self->name, self->name);
    AF_EACH_TRACE (trace, own) {
        const af_act *act = trace->target == report->actor && trace->state == AF_TRACE_REMEMBERED
                                ? af_act_of(self->world->definition, trace)
                                : NULL;
        if (!act || act->effect * j->effect >= 0)
            continue;
        /* It counts in full for its first half-life. */
        double fresh = af_min(2 * af_trace_fading(trace, self->now_ms), 1),
               size = fabs(j->effect) * j->intensity;
        if (act->effect < 0)
            relive(self, self->name, trace, fresh * af_min(size / -act->effect, 1));
        else
            af_raise(self, AF_EMOTION_REGRET,
                     k->regret * size * fresh *
                         af_min(af_weight(k, act->effect) * af_share(trace->intensity), 1),
                     0, af_report_cause(report), report->actor);
    }
}

static bool is_cowed(const af_self *self, const af_report *report, const af_judgement *j)
{
    return j->stake < 0 && af_report_counts(report, self->name) && !report->accident &&
           (report->overpowering || af_is_overpowering(self, report->act, report->actor));
}

/* It fears the actor in place of blaming him, and keeps its anger for someone weaker. */
static void cower(af_self *self, perception *p)
{
    const af_report *report = p->report;
    double stake = p->judgement.stake * p->judgement.intensity;
    af_appraisal fear;
    af_appraisal_begin(&fear, af_report_cause(report), report->target);
    af_appraisal_add_prospect(&fear, stake);
    af_stirred felt = af_appraise(self, &fear);
    p->felt = felt.peak >= p->felt.peak ? felt : p->felt;
    af_displace(self, report->actor, -stake);
}

static void stir_temper(af_self *self, const perception *p)
{
    const af_report *report = p->report;
    double stake = p->judgement.stake * p->judgement.intensity;
    if (!af_report_counts(report, self->name) || (stake == 0 && p->repair.apology <= 0))
        return;
    stake *= stake > 0 ? p->repeat.feeling : 1;
    af_temper_react(self, &(af_offence){.act = report->act,
                                        .cause = af_report_cause(report),
                                        .stake = report->act->apology ? 0 : stake,
                                        .apology = p->repair.apology,
                                        .lasts_ms = p->lasts_ms,
                                        .accident = report->accident});
}

/* An apology moves the one who gets it only as far as it is accepted. */
static double share_felt(const af_self *self, const perception *p)
{
    if (!p->report->act->apology || self->name != p->report->target)
        return p->repeat.feeling;
    return p->repair.apology > 0 ? p->repair.apology / p->judgement.intensity : 0;
}

static uint32_t muted_kinds(const perception *p)
{
    /* Tags do not depend on the target, so once is enough. */
    bool is_felt_already = p->report->is_further_target && p->judgement.has_tags;
    if (p->report->is_threat)
        return UINT32_MAX;
    bool is_mostly_owed = !p->report->act->apology && p->repair.credit < 0.5;
    return (is_felt_already ? ~AF_FORTUNES : 0) | (is_mostly_owed ? AF_JUDGEMENTS : 0) |
           (p->report->is_further_actor ? AF_FORTUNES : 0);
}

/* A liar keeps his tale as firmly as a witness would, but it weighs nothing and stirs nothing. */
static void make_up(af_self *self, af_name subject, perception *p)
{
    af_judge(&p->judgement, self, p->report);
    p->lasts_ms = half_life(self, p, p->judgement.gravity * p->judgement.intensity);
    p->repeat = (af_repeat){0};
    p->repair = (af_repair){0};
    p->felt = (af_stirred){0};
    af_trace seen = trace_of(self, p);
    af_trace tale = {.weighed_ms = seen.weighed_ms,
                     .learnt_ms = seen.learnt_ms,
                     .count = 1,
                     .heft = seen.heft,
                     .lasts_ms = seen.lasts_ms,
                     .intensity = seen.intensity,
                     .accident = seen.accident,
                     .alleged = true,
                     .is_joint = seen.is_joint,
                     .is_own_lie = true};
    memcpy(tale.names, seen.names, sizeof tale.names);
    af_remember(self, subject, &tale, NULL);
}

static void take_in(af_self *self, perception *p)
{
    const af_report *report = p->report;
    const af_judgement *j = &p->judgement;
    af_name subject = report->hidden && self->name != report->actor ? 0 : report->actor;
    if (report->is_own_lie) {
        make_up(self, subject, p);
        return;
    }
    weigh(self, subject, p);

    /* No gift of his is admired while he cannot be forgiven. */
    double share = share_felt(self, p);
    if (j->praise > 0) {
        double welcome = 1 - af_bond_unforgivable(af_bond_find(self->world, self->name, subject),
                                                  af_constants_of(self->world), self->now_ms);
        p->judgement.praise *= welcome;
        p->judgement.appeal *= j->appeal > 0 ? welcome : 1;
        share *= j->has_tags ? welcome : 1;
    }
    bool cowed = is_cowed(self, report, j);
    af_take_comfort(self, report, j);
    p->felt = af_react(self, report, j, share, muted_kinds(p) | (cowed ? AF_JUDGEMENTS : 0));
    if (report->act->kills)
        af_bereave(self, report, j);
    else if (p->novelty == NEW_DEED)
        af_mourn(self, report, j);
    if (self->world->derived.note_counts[AF_NOTE_MOURNED] && p->novelty == NEW_DEED)
        af_see_signs_of_life(self, report);
    if (p->novelty != FIRMER_ACCOUNT)
        af_take_to_heart(self, report, j, p->repeat.feeling);
    if (cowed)
        cower(self, p);
    if (self->name == report->target && af_report_counts(report, self->name) && !report->accident)
        recall_own_part(self, report, j);

    af_trace trace = trace_of(self, p);
    assert(trace.lasts_ms > 0 && (trace.is_wrong ? trace.evidence <= 0 : trace.evidence >= 0));
    af_remember(self, subject, &trace, report->account);
    if (trace.unrepaired && (report->account || p->novelty != NEW_DEED))
        af_repair_in_hindsight(self, report, p->happened_ms);
    if (p->novelty != FIRMER_ACCOUNT && !cowed)
        stir_temper(self, p);
}

/* One actor's part, under the name by which the character knows him. */
static af_report part_of(const af_world *world, af_name who, const af_report *report, af_name actor)
{
    af_report part = *report;
    part.actor = report->hidden || actor == who ? actor : af_known_as(world, who, actor);
    return part;
}

bool af_is_news(const af_world *world, af_name who, const af_report *report)
{
    AF_BOND_SCOPE(world);
    af_report part = part_of(world, who, report, report->actor);
    return !af_is_dead(world, who) && af_knowledge_of(world, who, &part).is_news;
}

/* False if it is no news. */
static bool perceive_part(af_world *world, af_name who, const af_report *report)
{
    af_knowledge known = af_knowledge_of(world, who, report);
    if (!known.is_news || af_is_dead(world, who))
        return false;
    af_self self = af_self_open(world, who);
    perception p; /* Zeroing all of it would cost more than these do. */
    p.report = report;
    p.novelty = report->is_further_actor ? NAMED_CULPRIT : NEW_DEED;
    p.happened_ms = report->account ? report->account->happened_ms : self.now_ms;
    p.learnt_ms = self.now_ms;
    /* Without an id, a copy's original could not tell that it has this deed already. */
    p.is_inherited = known.outdated && known.outdated->is_inherited && !report->id;
    if (known.outdated && known.outdated->is_own_lie) {
        af_memory_discard(world, who, known.subject, known.outdated);
    } else if (known.outdated) {
        p.novelty = known.subject || report->hidden ? FIRMER_ACCOUNT : NAMED_CULPRIT;
        p.happened_ms = af_happened_ms(world, known.outdated);
        af_memory_discard(world, who, known.subject, known.outdated);
    }
    take_in(&self, &p);
    if (world->definition->gossip_ms && report->act->news > 0 && who != report->actor)
        af_gossip_schedule(world, who);
    return true;
}

/* One of those who did it judges only his own part, unless it was done to him. */
static void perceive_parts(af_world *world, af_name who, const af_report *report)
{
    bool is_actor = af_is_actor(report, who), has_begun = false;
    bool each = report->actors && (!is_actor || who == report->target) && !report->hidden;
    for (size_t i = 0; i < (each ? report->actors->count : 1); i++) {
        af_name actor = each ? report->actors->items[i] : is_actor ? who : report->actor;
        af_report part = part_of(world, who, report, actor);
        part.is_further_actor = has_begun;
        if (part.id)
            af_deed_id_add(world, part.id, AF_ALIASES, part.actor);
        has_begun |= perceive_part(world, who, &part);
    }
}

void af_perceive(af_world *world, af_name who, const af_report *report)
{
    AF_BOND_SCOPE(world);
    if (report->actors || world->derived.note_counts[AF_NOTE_UNMASKED])
        perceive_parts(world, who, report);
    else
        perceive_part(world, who, report);
}

void af_perceive_actors(af_world *world, af_name who, const af_trace *hidden, const af_ids *actors)
{
    af_report report;
    af_trace old = *hidden;
    old.state = AF_TRACE_REMEMBERED;
    perception p = {&report, NAMED_CULPRIT, af_happened_ms(world, hidden),
                    .learnt_ms = old.learnt_ms};
    af_account account = old.account ? *af_account_of(world, hidden) : (af_account){0};
    bool is_ours = af_report_of(world, actors->items[0], hidden, &report);
    report.actors = actors->count > 1 ? actors : NULL;
    report.account = old.account ? &account : NULL;
    report.ago_ms = world->header.now_ms - p.happened_ms;
    af_names_hold(&world->names, old.names, AF_COUNT(old.names));
    af_names_hold(&world->names, account.tellers, account.hops);
    af_self self = af_self_open(world, who);
    af_memory_discard(world, who, 0, hidden);
    AF_EACH (actor, actors) {
        report.actor = af_known_as(world, who, *actor);
        report.is_further_actor = actor > actors->items;
        af_deed_id_add(world, old.id, AF_ALIASES, report.actor);
        if (is_ours)
            take_in(&self, &p);
        else
            af_remember(&self, report.actor, &old, report.account);
    }
    af_names_drop(&world->names, account.tellers, account.hops);
    af_names_drop(&world->names, old.names, AF_COUNT(old.names));
}
