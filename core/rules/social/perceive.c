#include "core/rules/social/perceive.h"

#include <math.h>

#include "core/rules/anger/provocation.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/social/gossip.h"
#include "core/world/deed_ids.h"

#define CLOSE 0.5 /* The care from which another's fortune is one's own stake. */
#define DEFAULT_VALUE 0.5

enum {
    JUDGEMENTS = AF_BIT(AF_TAG_GOOD_ACT_SELF) | AF_BIT(AF_TAG_BAD_ACT_SELF) |
                 AF_BIT(AF_TAG_GOOD_ACT_OTHER) | AF_BIT(AF_TAG_BAD_ACT_OTHER),
    OUTCOMES = AF_BIT(AF_TAG_EVENT_CONFIRMED) | AF_BIT(AF_TAG_EVENT_DISCONFIRMED),
    FORTUNES = AF_BIT(AF_TAG_GOOD_EVENT_FOR_GOOD_OTHER) | AF_BIT(AF_TAG_BAD_EVENT_FOR_GOOD_OTHER) |
               AF_BIT(AF_TAG_GOOD_EVENT_FOR_BAD_OTHER) | AF_BIT(AF_TAG_BAD_EVENT_FOR_BAD_OTHER),
};

typedef struct {
    af_appraisal appraisal;
    bool by_tags;
    double effect, stake, judgement;
} reading;

static double balance(const af_appraisal *appraisal, AfTag good, AfTag bad)
{
    return (appraisal->kinds & AF_BIT(good) ? appraisal->strength[good] : 0) -
           (appraisal->kinds & AF_BIT(bad) ? appraisal->strength[bad] : 0);
}

static bool read_tags(reading *r, const af_self *self, const af_report *report, double intensity)
{
    unsigned roles = (self->name == report->actor) << AF_ACTOR | (self->name == report->target)
                                                                     << AF_TARGET;
    bool given = false;
    if (report->of_goal)
        return false;
    AF_EACH_BIT (role, roles ? roles : AF_BIT(AF_WITNESS)) {
        const af_tags *tags =
            af_profile_reaction(self->profile, report->act->name, r->appraisal.cause.by, role);
        if (!tags && report->act->roles.given & AF_BIT(role))
            tags = &report->act->roles.tags[role];
        if (tags)
            af_appraisal_add_tags(&r->appraisal, tags, self->profile, intensity);
        given |= tags != NULL;
    }
    if (!given)
        return false;
    r->stake = balance(&r->appraisal, AF_TAG_GOOD_EVENT, AF_TAG_BAD_EVENT);
    r->judgement = balance(&r->appraisal, AF_TAG_GOOD_ACT_OTHER, AF_TAG_BAD_ACT_OTHER);
    r->effect = r->effect != 0 ? r->effect : r->stake;
    /* What a speaker says of others is about the addressee, and the other way round. */
    if (roles & AF_BIT(AF_ACTOR))
        r->appraisal.toward = report->target;
    if (roles == AF_BIT(AF_TARGET))
        r->appraisal.other = r->appraisal.cause.by;
    return true;
}

static void read_effect(reading *r, const af_self *self, const af_report *report)
{
    bool is_target = self->name == report->target;
    double care = is_target ? 1 : af_opinion(self->world, self->name, report->target);
    const float *value = af_ratings_find(&self->profile->values, report->act->value);
    /* An authored 0.5 comes back from atanh and tanh a hair under. */
    r->stake = care >= CLOSE - 1e-7 ? r->effect * care : 0;
    r->judgement = r->effect * (value ? *value : DEFAULT_VALUE) * (care < 0 ? 1 + 2 * care : 1);
    af_appraisal_add_event(&r->appraisal, r->stake);
    if (!is_target)
        af_appraisal_add_fortune(&r->appraisal, r->effect, care);
    if (report->actor != report->target)
        af_appraisal_add_action(&r->appraisal, r->judgement, self->name == report->actor);
}

static void read_deed(reading *r, const af_self *self, const af_report *report)
{
    double intensity = report->intensity * (report->account ? report->account->belief : 1);
    af_name blamed = report->hidden ? 0 : report->actor;
    r->appraisal.kinds = 0;
    r->appraisal.outcome_as_awaited = false;
    r->appraisal.only_awaited = AF_EMOTION_UNSPECIFIED;
    r->appraisal.cause =
        (af_cause){report->cause ? report->cause : report->act->name, blamed, !report->cause};
    r->appraisal.toward = blamed;
    r->appraisal.other = report->target;
    r->effect = report->act->effect * intensity;
    r->stake = r->judgement = 0;
    r->by_tags = read_tags(r, self, report, intensity);
    if (!r->by_tags && r->effect != 0)
        read_effect(r, self, report);
    if (report->act->appeal != 0 && !r->by_tags && self->name != report->actor)
        af_appraisal_add_thing(&r->appraisal, report->act->appeal * intensity);
    if (report->accident || report->hidden)
        r->appraisal.kinds &= ~JUDGEMENTS;
}

/* Whether it bears on an opinion of the actor, and on a temper. */
static bool counts_for(const af_self *self, const af_report *report)
{
    return !report->hidden && report->actor != self->name && report->actor != report->target;
}

static af_trace trace_of(const reading *r, const af_self *self, const af_report *report,
                         af_stirred felt)
{
    bool counts = counts_for(self, report);
    double worth = report->accident ? r->stake / 8 : (r->stake + r->judgement) / 2;
    double gravity = AF_GREATER(fabs(worth), AF_GREATER(fabs(r->effect) / 4, 0.001));
    double evidence = counts ? af_evidence_of(worth) : 0;
    bool first_hand = !report->account || self->name == report->target;
    return (af_trace){
        .weighed_ms = self->now_ms,
        .learnt_ms = self->now_ms,
        .names = {report->act->name, report->target, report->id, report->cause},
        .count = 1,
        .top = (float)evidence,
        .stake = counts ? (float)r->stake : 0,
        .harm = counts && first_hand && r->effect < 0 ? (float)-r->effect : 0,
        .heft = log2f((float)AF_GREATER(gravity, fabs(evidence))),
        .lasts_ms = report->act->lasts_ms,
        .wound = counts && !report->accident && r->stake < 0 ? (float)(r->stake * r->stake) : 0,
        .intensity = lrint(report->intensity * AF_AMOUNT_SCALE),
        .repeats = report->act->repeats,
        .felt = felt.emotion,
        .felt_intensity = lrintf(felt.peak * AF_FELT_SCALE),
        .weighed = counts,
        .accident = report->accident,
        .of_goal = report->of_goal,
    };
}

/* What the character has of this deed already. */
typedef struct {
    bool is_news;
    const af_trace *outdated; /* An account of it that this one replaces. */
    af_name subject;
} knowledge;

static bool may_be_forgotten(const af_bond *bond, const af_report *report)
{
    AF_EACH_TRACE (trace, bond)
        if (trace->state == AF_TRACE_OLDER && trace->act == report->act->name && !trace->of_goal &&
            trace->learnt_ms >= report->account->happened_ms)
            return true;
    return false;
}

static knowledge knowledge_of(const af_world *world, af_name who, const af_report *report)
{
    if (!report->id && !report->account)
        return (knowledge){.is_news = true};
    af_name subject = report->hidden && !report->id ? 0 : report->actor;
    af_trace sought = {.names = {report->act->name, report->target, report->id}};
    const af_bond *bond = af_bond_find(world, who, subject);
    const af_trace *twin = af_bond_twin(bond, &sought);
    if (!twin && report->id && subject) {
        twin = af_bond_twin(af_bond_find(world, who, 0), &sought);
        subject = twin ? 0 : subject;
    }
    if (!twin)
        return (knowledge){.is_news = !report->account || !may_be_forgotten(bond, report)};
    int64_t happened_ms = report->account ? report->account->happened_ms : 0;
    if (!report->id && happened_ms != af_happened_ms(world, twin))
        return (knowledge){.is_news = happened_ms > af_happened_ms(world, twin)};
    float belief = report->account ? report->account->belief : 1;
    bool unmasks = !subject && !report->hidden;
    bool firmer =
        twin->account && belief > af_account_of(world, twin)->belief && !subject == report->hidden;
    bool replaces = (unmasks || firmer) && twin->state == AF_TRACE_REMEMBERED && twin->count == 1 &&
                    !twin->pardoned;
    return (knowledge){replaces, replaces ? twin : NULL, subject};
}

bool af_is_news(const af_world *world, af_name who, const af_report *report)
{
    return knowledge_of(world, who, report).is_news;
}

static void discard(af_world *world, af_name who, af_name subject, const af_trace *trace)
{
    af_bond *bond = af_bond_open(world, who, subject);
    af_bond_remove(world, who, bond, (af_trace *)trace);
    af_bond_close(world, who, bond);
}

static void stir_temper(af_self *self, const reading *r, const af_report *report)
{
    bool is_apology = report->act->apology && self->name == report->target && !report->account;
    if (counts_for(self, report) && (r->stake != 0 || is_apology))
        af_temper_react(self, &(af_offence){report->act, r->appraisal.cause, r->stake,
                                            is_apology ? report->intensity : 0, report->accident});
}

void af_perceive(af_world *world, af_name who, const af_report *report, bool again)
{
    knowledge known = knowledge_of(world, who, report);
    if (!known.is_news)
        return;
    af_self self = af_self_open(world, who);
    if (known.outdated)
        discard(world, who, known.subject, known.outdated);
    reading r;
    read_deed(&r, &self, report);
    if (again && r.by_tags)
        r.appraisal.kinds &= FORTUNES;
    bool cowed = r.stake < 0 && counts_for(&self, report) && !report->accident &&
                 (report->overpowering || af_is_overpowering(&self, report->act, report->actor));
    if (cowed) {
        r.appraisal.kinds &= ~JUDGEMENTS;
        af_appraisal_add_prospect(&r.appraisal, r.stake);
        af_displace(&self, report->actor, -r.stake);
    }
    af_trace trace = trace_of(&r, &self, report, af_appraise(&self, &r.appraisal));
    af_remember(&self, report->hidden ? 0 : report->actor, &trace, report->account);
    if (!cowed && !(known.outdated && known.subject)) /* A firmer account is no new provocation. */
        stir_temper(&self, &r, report);
    if (world->definition->gossip_ms && report->act->news > 0 && who != report->actor)
        af_gossip_schedule(world, who);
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
    af_trace trace = old;
    reading r;
    if (is_ours) {
        read_deed(&r, &self, &report);
        r.appraisal.kinds &= JUDGEMENTS;
        af_stirred felt = af_appraise(&self, &r.appraisal);
        trace = trace_of(&r, &self, &report,
                         felt.emotion
                             ? felt
                             : (af_stirred){old.felt, (float)old.felt_intensity / AF_FELT_SCALE});
        trace.weighed_ms = trace.learnt_ms = old.learnt_ms;
    }
    af_remember(&self, actor, &trace, report.account);
    if (is_ours)
        stir_temper(&self, &r, &report);
    af_names_drop(&world->names, account.tellers, account.hops);
    af_names_drop(&world->names, old.names, AF_COUNT(old.names));
}

void af_relive(af_self *self, af_name subject, const af_trace *trace, double share)
{
    af_report report;
    af_act blamed_for = af_plain_act; /* What became of a goal, or an act of another world. */
    if (!af_report_of(self->world, subject, trace, &report)) {
        blamed_for.name = trace->act;
        blamed_for.effect = (float)AF_ORDER(trace->stake, 0);
        report.act = &blamed_for;
    }
    reading r;
    report.intensity *= share;
    read_deed(&r, self, &report);
    r.appraisal.kinds &= ~(OUTCOMES | (trace->pardoned ? JUDGEMENTS : 0));
    af_appraise(self, &r.appraisal);
}
