#include "core/rules/social/reaction.h"

#include "core/model/gravity.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/opinion.h"
#include "core/world/deed_ids.h"

/* Blame below this share of the harm makes only part of the distress into anger. */
#define FULL_BLAME 0.15

/* Its liking for the target, which for a stranger's ruin is a little above none. */
static double sympathy(const af_self *self, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    double empathy = j->effect < 0 ? k->empathy * j->effect * j->effect *
                                         (1 + self->character->traits.trait[AF_AGREEABLENESS])
                                   : 0;
    return j->care >= 0 ? fmax(j->care, empathy) : j->care + empathy * fmax(1 + 3 * j->care, 0);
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
        af_appraisal_add_thing(appraisal, report->act->appeal * intensity);
    if (j->stake != 0)
        appraisal->apart =
            (float)(1 - j->closeness * fmin(fabs(j->praise / j->effect) / FULL_BLAME, 1));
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
    appraisal.kinds &= ~muted;
    return af_appraise(self, &appraisal);
}

static void fear_violence(af_self *self, const af_report *report, const af_judgement *j)
{
    const af_constants *k = af_constants_of(self->world);
    af_cause cause = af_report_cause(report);
    double exposure = af_exposure(j) * (1 - j->excused),
           fright = k->fright * j->danger * af_timidity(k, &self->character->traits);
    af_raise(self, AF_EMOTION_FEAR, fright * exposure, 0, cause, cause.by);
    af_concern_add(self, &(af_concern){AF_EMOTION_FEAR, j->danger * af_severity(exposure),
                                       fright * exposure, k->shock_days, cause, cause.by});
}

static void brood(af_self *self, const af_report *report, const af_judgement *j, double share,
                  bool is_new_loss)
{
    const af_constants *k = af_constants_of(self->world);
    af_cause cause = af_report_cause(report);
    double gravity = af_gravity(j->effect) * j->intensity;
    double loss = af_severity(gravity * fabs(j->stake / j->effect)),
           blame = report->accident ? 0 : af_ramp(j->praise / j->effect, 0, k->default_value);
    if (j->stake < 0 && is_new_loss && !report->of_goal) /* A goal has a concern of its own. */
        af_concern_add(
            self, &(af_concern){AF_EMOTION_DISTRESS, loss, loss, k->grief_days, cause, cause.by});
    if (j->stake < 0 && af_report_counts(report, self->name))
        af_concern_add(self, &(af_concern){AF_EMOTION_ANGER, loss, loss * blame * blame,
                                           k->anger_days, cause, cause.by});
    if (self->name == report->actor && self->name != report->target && !report->accident) {
        double guilt = af_severity(gravity * fmax(j->praise / j->effect, 0));
        af_concern_add(self, &(af_concern){AF_EMOTION_SHAME, guilt, -j->praise * share,
                                           k->guilt_days, cause, self->name});
    }
}

void af_take_to_heart(af_self *self, const af_report *report, const af_judgement *judgement,
                      double share, bool is_new_loss)
{
    if (judgement->danger > 0 && self->name != report->actor)
        fear_violence(self, report, judgement);
    if (-judgement->effect > af_constants_of(self->world)->concern_from)
        brood(self, report, judgement, share, is_new_loss);
}

static void end_undone_distress(af_self *self, const af_act *act)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (!feeling->is_concern || feeling->emotion != AF_EMOTION_DISTRESS)
            continue;
        const af_deed_id *deed = af_deed_id_find(self->world, feeling->cause);
        if (af_act_undoes(act, deed && !feeling->cause_is_act ? deed->act : feeling->cause))
            af_self_remove(self, feeling);
    }
}

void af_take_comfort(af_self *self, const af_report *report, const af_judgement *judgement)
{
    if (judgement->stake <= 0 || !(self->character->concerns || self->character->condition))
        return;
    end_undone_distress(self, report->act);
    if (self->name != report->target || report->account || !af_report_counts(report, self->name))
        return;
    double liking = af_opinion(self->world, self->name, report->actor) * judgement->intensity;
    if (liking > 0) {
        af_concerns_comfort(self, report->actor, liking);
        af_condition_comfort(self, report->actor, liking);
    }
}
