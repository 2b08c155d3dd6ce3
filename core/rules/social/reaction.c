#include "core/rules/social/reaction.h"

#include "core/model/gravity.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/social/jealousy.h"
#include "core/world/bonds.h"
#include "core/world/death.h"

/* Its liking for the target, which for a stranger's ruin is a little above none. */
static double sympathy(const af_self *self, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    double empathy = j->effect < 0 ? k->empathy * j->effect * j->effect *
                                         (1 + self->character->traits.trait[AF_AGREEABLENESS])
                                   : 0;
    return j->care >= 0 ? af_max(j->care, empathy)
                        : j->care + empathy * af_max(1 + j->care / k->empathy_ends_at, 0);
}

static void add_tags(af_appraisal *appraisal, const af_self *self, const af_report *report,
                     const af_judgement *j, double intensity)
{
    for (int role = 0; role < AF_ROLES; role++)
        if (j->tags[role])
            af_appraisal_add_tags(appraisal, j->tags[role], self->profile, intensity);
    /* What a speaker says of others is about the addressee, and the other way round. */
    if (self->name == report->actor)
        appraisal->toward = report->target;
    else if (self->name == report->target)
        appraisal->other = appraisal->cause.by;
    else if (j->care > 0) { /* Tags cannot know whom a witness holds dear. */
        af_appraisal_add_event(appraisal, j->effect * j->care * j->closeness * intensity);
        af_appraisal_add_fortune(appraisal, j->effect * intensity, j->care * j->closeness);
    }
}

static void add_meaning(af_appraisal *appraisal, const af_self *self, const af_report *report,
                        const af_judgement *j, double intensity)
{
    af_appraisal_add_event(appraisal, j->stake * intensity);
    if (report->target && report->target != self->name)
        af_appraisal_add_fortune(appraisal, j->effect * intensity, sympathy(self, j));
    if (report->actor != report->target)
        af_appraisal_add_action(appraisal, j->praise * intensity, self->name == report->actor);
    if (self->name != report->actor)
        af_appraisal_add_thing(appraisal, j->appeal * intensity);
    if (j->stake != 0) { /* With little blame, only a part of the distress turns into anger. */
        double blame = fabs(j->praise / j->effect) / af_constants_of(self->world)->full_blame;
        appraisal->apart = (float)(1 - j->closeness * af_min(blame, 1));
    }
}

af_stirred af_react(af_self *self, const af_report *report, const af_judgement *judgement,
                    double share, uint32_t muted)
{
    af_appraisal appraisal;
    af_appraisal_begin(&appraisal, af_report_cause(report), report->target);
    (judgement->has_tags ? add_tags : add_meaning)(&appraisal, self, report, judgement,
                                                   judgement->intensity * share);
    if (report->accident || (report->hidden && self->name != report->actor))
        muted |= AF_JUDGEMENTS;
    if (judgement->is_jealous) /* The deed harms nobody else, and has no charm for it. */
        muted |= AF_FORTUNES | AF_BIT(AF_TAG_NICE_THING);
    if (!(muted & AF_BIT(AF_TAG_BAD_ACT_OTHER)))
        af_feel_betrayal(self, report, judgement, share);
    appraisal.kinds &= ~muted;
    af_stirred felt = af_appraise(self, &appraisal);
    return judgement->is_jealous ? af_feel_jealousy(self, report, judgement, share, felt) : felt;
}

static void fear_violence(af_self *self, const af_report *report, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    af_cause cause = af_report_cause(report);
    double exposure = j->exposure * (1 - j->excused),
           fright = k->fright * j->danger * af_timidity(k, &self->character->traits);
    af_raise(self, AF_EMOTION_FEAR, fright * exposure, 0, cause, cause.by);
    af_concern_add(self, &(af_concern){AF_EMOTION_FEAR, j->danger * af_severity(exposure),
                                       fright * exposure, k->shock_days, cause, cause.by});
}

static bool may_last(const af_self *self, const af_judgement *j)
{
    return -j->effect > af_constants_of(self->world)->concern_from;
}

/* The severity of the share of a harm that falls on the character. Doubt weakens a concern, and
 * does not shorten it, so this goes by the deed as it was told. */
static double loss_of(const af_report *report, const af_judgement *j)
{
    return af_severity(af_gravity(j->effect) * report->intensity * fabs(j->loss / j->effect));
}

/* Each victim is mourned apart. Its own harm is toward whoever did it. */
static af_name mourned(const af_self *self, af_name target, af_name by)
{
    return target && target != self->name ? target : by;
}

void af_mourn(af_self *self, const af_report *report, const af_judgement *judgement)
{
    /* A goal has a concern of its own. */
    if (!may_last(self, judgement) || judgement->loss >= 0 || report->of_goal)
        return;
    af_cause cause = af_report_cause(report);
    double loss = af_betrayal_deepens(self, report, loss_of(report, judgement)),
           days = af_constants_of(self->world)->grief_days;
    af_concern_add(self,
                   &(af_concern){AF_EMOTION_DISTRESS, loss, loss * af_report_conviction(report),
                                 days, cause, mourned(self, report->target, cause.by)});
}

static void brood(af_self *self, const af_report *report, const af_judgement *j, double share)
{
    const af_constants *k = af_constants_of(self->world);
    af_cause cause = af_report_cause(report);
    double blame = af_max(j->praise / j->effect, 0),
           fault = blame < k->default_value ? blame / k->default_value : blame > 0;
    if (j->stake < 0 && af_report_counts(report, self->name) && !report->accident) {
        double loss = loss_of(report, j);
        af_concern_add(self, &(af_concern){AF_EMOTION_ANGER, loss,
                                           loss * af_report_conviction(report) * fault * fault,
                                           k->anger_days, cause, cause.by});
    }
    if (self->name == report->actor && self->name != report->target) {
        /* Nobody excuses his own accident if it befell someone dear. */
        double guilt = af_severity(af_gravity(j->effect) * j->intensity * fault *
                                   af_max(j->meant, j->closeness));
        af_concern_add(self, &(af_concern){AF_EMOTION_SHAME, guilt, -j->praise * share * j->meant,
                                           k->guilt_days, cause, self->name});
    }
}

void af_take_to_heart(af_self *self, const af_report *report, const af_judgement *judgement,
                      double share)
{
    if (report->is_threat)
        return;
    af_brood_jealously(self, report, judgement);
    if (judgement->danger > 0 && self->name != report->actor)
        fear_violence(self, report, judgement);
    if (may_last(self, judgement))
        brood(self, report, judgement, share);
}

static bool is_undone_by(const af_self *self, const af_feeling *grief, const af_report *repair)
{
    if (grief->toward != mourned(self, repair->target, grief->by) ||
        af_is_dead(self->world, repair->target))
        return false;
    bool is_undone = grief->cause_is_act && af_act_undoes(repair->act, grief->cause);
    const af_bond *bond = af_bond_find(self->world, self->name, grief->by);
    AF_EACH_TRACE (trace, bond)
        is_undone |= trace->cause == grief->cause && af_act_undoes(repair->act, trace->act);
    return is_undone;
}

static void ease_undone_distress(af_self *self, const af_report *repair)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->is_concern && feeling->emotion == AF_EMOTION_DISTRESS &&
            is_undone_by(self, feeling, repair))
            af_concern_scale(self, feeling, 1 - repair->intensity);
    }
}

void af_take_comfort(af_self *self, const af_report *report, const af_judgement *judgement)
{
    if (judgement->stake <= 0 || !(self->character->concerns || self->character->condition))
        return;
    if (report->act->undoes.count)
        ease_undone_distress(self, report);
    if (self->name != report->target || report->account || !af_report_counts(report, self->name))
        return;
    double liking = af_opinion(self->world, self->name, report->actor) * judgement->intensity;
    if (liking > 0) {
        af_concerns_comfort(self, report->actor, liking);
        af_condition_comfort(self, report->actor, liking);
    }
}
