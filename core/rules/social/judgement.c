#include "core/rules/social/judgement.h"

#include <assert.h>

#include "core/model/gravity.h"
#include "core/rules/anger/temper.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/social/jealousy.h"
#include "core/world/secrets.h"

/* What a deed means, apart from whom one cares for. */
typedef struct {
    double effect, praise;
    double merit; /* The praise as evidence. */
} meaning;

static double signed_weight(const af_constants *k, double effect)
{
    return copysign(af_weight(k, effect), effect);
}

/* Praise is a share of the deed's size, and weighs as that share of it. */
static meaning praised(const af_constants *k, double effect, double size, double praise)
{
    size = af_max(size, fabs(praise));
    return (meaning){effect, praise, size > 0 ? af_weight(k, size) * praise / size : 0};
}

static double balance(const af_appraisal *appraisal, AfTag good, AfTag bad)
{
    return (appraisal->kinds & AF_BIT(good) ? appraisal->strength[good] : 0) -
           (appraisal->kinds & AF_BIT(bad) ? appraisal->strength[bad] : 0);
}

static meaning of_tags(const af_constants *k, const af_tags *tags, const af_profile *profile)
{
    af_appraisal tagged;
    tagged.kinds = 0;
    af_appraisal_add_tags(&tagged, tags, profile, 1);
    double effect = balance(&tagged, AF_TAG_GOOD_EVENT, AF_TAG_BAD_EVENT),
           praise = balance(&tagged, AF_TAG_GOOD_ACT_OTHER, AF_TAG_BAD_ACT_OTHER),
           prospect =
               balance(&tagged, AF_TAG_GOOD_LIKELY_FUTURE_EVENT, AF_TAG_BAD_LIKELY_FUTURE_EVENT);
    /* A prospect counts only where the speaker is judged for it: a threat does, a warning not. */
    effect = af_clamp(effect + (prospect * praise > 0 ? prospect * k->prospect_weight : 0), -1, 1);
    return praised(k, effect, fabs(effect), praise);
}

/* A harm that upholds a value is a duty to those who hold that value, and a harm like any other to
 * those whom it hurts. The praise is for the duty, so it does not grow with the harm. */
static meaning of_duty(const af_constants *k, double effect, double value, double closeness)
{
    double resented = 1 - (1 - closeness) * af_min(value / k->duty_held_at, 1),
           approved = (1 - closeness) * value;
    return (meaning){effect, effect * (resented * k->default_value - approved),
                     approved * af_weight(k, k->duty_size) -
                         resented * k->default_value * af_weight(k, effect)};
}

static meaning of_effect(const af_self *self, const af_act *act, double effect, double closeness)
{
    const af_constants *k = af_constants_of(self->world);
    if (!act->value)
        return praised(k, effect, fabs(effect), effect * k->default_value);
    const float *held = af_ratings_find(&self->profile->values, act->value);
    double value = held ? *held : k->default_value, size = af_max(fabs(effect), k->least_principle);
    return act->breaks || effect >= 0
               ? praised(k, effect, size, (act->breaks ? -size : size) * value)
               : of_duty(k, effect, value, closeness);
}

static const af_tags *own_reaction(const af_profile *profile, const af_report *report, af_role role)
{
    return report->of_goal
               ? NULL
               : af_profile_reaction(profile, report->act->name, af_report_cause(report).by, role);
}

static const af_tags *act_tags(const af_act *act, af_role role)
{
    return act->roles && act->roles->given & AF_BIT(role) ? &act->roles->tags[role] : NULL;
}

/* What it meant to its target, as far as this character can tell. */
static meaning for_target(const af_self *self, const af_report *report, double closeness)
{
    const af_constants *k = af_constants_of(self->world);
    const af_act *act = report->act;
    const af_character *target = af_character_find(self->world, report->target);
    const af_profile *profile = target ? af_profile_of(self->world, target) : self->profile;
    const af_tags *tags = target ? own_reaction(profile, report, AF_TARGET) : NULL;
    if (tags)
        return of_tags(k, tags, profile);
    if ((tags = act_tags(act, AF_TARGET)) && (self->name == report->target || act->effect == 0)) {
        meaning tagged = of_tags(k, tags, profile);
        if (act->effect == 0)
            return act->value ? of_effect(self, act, tagged.effect, closeness) : tagged;
        /* A target may take a harm for a kindness, if its tags say so. */
        if (tagged.effect * act->effect < 0)
            return tagged;
    }
    return of_effect(self, act, act->effect, closeness);
}

static void drop_tags(af_judgement *j)
{
    memset((void *)j->tags, 0, sizeof j->tags);
    j->has_tags = false;
}

#define SLIGHT_MOST 0.3 /* However great a gift, its being hated does no more harm than this. */

/* A kindness goes by its target's taste for it, and offends below -1. The tags were for a kindness,
 * so they do not hold for one that offends. */
static meaning to_taste(af_judgement *j, const af_constants *k, double taste, meaning kind)
{
    double effect = taste >= 0    ? af_min(kind.effect * (1 + taste * (1 - kind.effect) / 2), 1)
                    : taste >= -1 ? kind.effect * (1 + taste)
                                  : af_max(1 + taste, -1) * af_min(kind.effect, SLIGHT_MOST);
    if (effect < 0)
        drop_tags(j);
    if (kind.praise <= 0)
        return (meaning){effect, kind.praise, kind.merit};
    double weight = af_weight(k, kind.effect);
    return (meaning){effect, af_min(kind.praise * effect / kind.effect, 1),
                     weight > 0 ? kind.merit * signed_weight(k, effect) / weight : 0};
}

/* An advance charms only its target, and not if that dislikes its doer. Nobody else admires it. */
static meaning as_advance(af_judgement *j, const af_self *self, const af_report *report,
                          meaning deed)
{
    const af_constants *k = af_constants_of(self->world);
    if (self->name != report->target) {
        j->appeal = af_min(j->appeal, 0);
        return deed.praise > 0 && self->name != report->actor ? (meaning){.effect = deed.effect}
                                                              : deed;
    }
    if (!af_report_counts(report, self->name))
        return deed;
    double taste =
        af_min(af_opinion(self->world, self->name, report->actor), 0) / k->advance_offends_from;
    j->appeal = af_min(j->appeal, af_max(j->appeal, 0) * af_max(1 + taste, 0));
    return taste < 0 && deed.effect > 0 ? to_taste(j, k, taste, deed) : deed;
}

/* What befalls an animal or a thing counts in full only with its own kind and those close to it. */
static meaning by_kind_of_target(const af_judgement *j, const af_self *self,
                                 const af_report *report, meaning deed)
{
    const af_constants *k = af_constants_of(self->world);
    AfFocus kind = af_focus_of(self->world, 0, report->target);
    if (kind == AF_FOCUS_PERSON || kind == af_focus_of(self->world, 0, self->name))
        return deed;
    double least = kind == AF_FOCUS_ANIMAL ? k->animal_share : k->thing_share,
           share = least + (1 - least) * af_ramp(j->care, k->close_from, k->close_at),
           weight = af_weight(k, deed.effect);
    return (meaning){deed.effect * share, deed.praise * share,
                     deed.merit *
                         (weight > 0 ? af_weight(k, deed.effect * share) / weight : share)};
}

static void find_tags(af_judgement *j, const af_self *self, const af_report *report)
{
    drop_tags(j);
    unsigned roles = (self->name == report->actor ? AF_BIT(AF_ACTOR) : 0) |
                     (self->name == report->target ? AF_BIT(AF_TARGET) : 0);
    AF_EACH_BIT (role, roles ? roles : AF_BIT(AF_WITNESS)) {
        const af_tags *own = own_reaction(self->profile, report, role);
        j->tags[role] = own ? own : act_tags(report->act, role);
        j->has_tags |= j->tags[role] != NULL;
    }
}

/* What was left of an earlier deed's strife when this one happened. That goes by the order of the
 * events, and not by when word of them came. */
static double strife_before(const af_self *self, const af_trace *earlier, const af_report *report)
{
    int64_t gap_ms =
        (report->account ? report->account->happened_ms : self->now_ms - report->ago_ms) -
        af_happened_ms(self->world, earlier);
    return gap_ms < 0 ? 0
                      : af_trace_strife(earlier, af_constants_of(self->world),
                                        earlier->learnt_ms + gap_ms);
}

/* The gravity of what its target did unprovoked just before it. It stops at a few times that of his
 * worst act, so that no number of insults excuses a killing. */
static double harm_offered(const af_self *self, const af_report *answer)
{
    const af_constants *k = af_constants_of(self->world);
    const af_bond *bond =
        af_bond_find(self->world, self->name, af_known_as(self->world, self->name, answer->target));
    double sum = 0, worst = 0;
    AF_EACH_TRACE (trace, bond) {
        if (trace->has_gaps || trace->strife <= 0)
            continue;
        const af_act *act = af_act_of(self->world->definition, trace);
        sum += strife_before(self, trace, answer);
        worst = af_max(worst, af_max(trace->gravity, act ? af_gravity(act->effect) : 0));
    }
    return af_min(sum, k->attacks_in_full * worst);
}

/* The gravity of what the actor has already done to the target in answer. */
static double harm_returned(const af_self *self, const af_report *report)
{
    const af_bond *bond = af_bond_find(self->world, self->name, report->actor);
    double sum = 0;
    AF_EACH_TRACE (trace, bond)
        if (trace->strife < 0 && trace->target == report->target)
            sum -= strife_before(self, trace, report);
    return sum;
}

/* The share of a harm that answers what its target has just done. */
static double share_provoked(const af_self *self, const af_report *report, double gravity)
{
    double allowed = af_constants_of(self->world)->attack_excuses * harm_offered(self, report);
    return allowed > 0 ? af_clamp((allowed - harm_returned(self, report)) / gravity, 0, 1) : 0;
}

/* By the size of the act and not its intensity, or many small blows would each be excused. */
static double share_deserved(const af_constants *k, const af_judgement *j, const af_act *act)
{
    double per_dislike = act->breaks ? k->dislike_excuses_breach : k->dislike_excuses;
    return j->care < 0 ? af_min(af_gravity(j->care * per_dislike / j->effect), 1) : 0;
}

static void excuse(af_judgement *j, const af_self *self, const af_report *report)
{
    double harm = j->effect < 0 && !report->accident && !report->act->has_no_doer
                      ? af_gravity(j->effect) * j->intensity
                      : 0;
    double provoked = 0;
    j->excused = 0;
    if (j->effect != 0 && report->target && report->target != self->name) {
        provoked = harm > 0 ? share_provoked(self, report, harm) : 0;
        j->excused = af_max(provoked, share_deserved(af_constants_of(self->world), j, report->act));
    }
    /* What is not excused invites an answer, and what was itself an answer uses one up. */
    j->strife = j->praise < 0 ? harm * (1 - j->excused - provoked) : 0;
}

/* A slip is easily forgiven, and a deadly one much less so. */
static double share_of_accident(const af_constants *k, double effect)
{
    double gravity = effect < 0 ? af_gravity(effect) : 0;
    return k->accident_weight + (k->grave_accident_weight - k->accident_weight) * gravity * gravity;
}

static double temperament(const af_self *self, double weight)
{
    const float *trait = self->character->traits.trait;
    double leaning = weight < 0 ? trait[AF_NEUROTICISM] - trait[AF_AGREEABLENESS]
                                : trait[AF_EXTRAVERSION] + trait[AF_AGREEABLENESS];
    return 1 + af_constants_of(self->world)->temperament_weight * leaning;
}

static double closeness_of(const af_constants *k, double care)
{
    double near = af_ramp(care, k->close_from, k->close_at);
    return near * near * (3 - 2 * near) * k->shared_fate;
}

/* Someone who was dear from the start is mourned whatever he has done since. */
static double share_mourned(const af_judgement *j, const af_self *self, const af_report *report)
{
    const af_constants *k = af_constants_of(self->world);
    if (self->name == report->target || -j->effect <= k->concern_from)
        return AF_GREATER(j->care, 0) * j->closeness;
    double care =
        af_max(j->care, af_opinion_start(self->world, self->name, report->target).opinion);
    return AF_GREATER(care, 0) * closeness_of(k, care);
}

static void weigh(af_judgement *j, const af_self *self, const af_report *report, meaning deed,
                  double own_stake)
{
    const af_constants *k = af_constants_of(self->world);
    double dear = af_max(j->care, 0), size = signed_weight(k, j->effect);
    double kept = j->effect * deed.praise > 0 ? 1 - j->excused : 1;
    /* Even one who struck first is still dear. */
    double dear_kept = 1 - j->excused * k->dear_excused;
    j->praise *= kept;
    j->stake = j->effect * dear * j->closeness * dear_kept + own_stake;
    j->loss = j->effect * share_mourned(j, self, report) + own_stake;
    /* A benefit earns less the more its doer is blamed for it, as with a bribe. */
    double taint = j->effect > 0 && deed.praise < 0 ? af_min(-deed.praise / j->effect, 1) : 0;
    dear_kept *= 1 - taint * taint;
    double for_stake = k->stake_weight * (size * dear * dear_kept + signed_weight(k, own_stake));
    double for_spite = k->spite * size * af_min(j->care, 0) * j->excused * j->excused;
    double weight = report->accident
                        ? for_stake * j->meant
                        : for_stake + k->judgement_weight * deed.merit * kept + for_spite;
    weight += k->appeal_weight * j->appeal;
    j->weight = weight * temperament(self, weight) * (weight > 0 ? k->kindness_weight : 1);

    /* A stranger's fate touches it only through its values. */
    double principle = af_min(fabs(deed.praise) / af_max(fabs(j->effect), k->least_principle), 1);
    j->gravity = af_gravity(j->effect) * (dear + (1 - dear) * principle * k->stranger_gravity);
}

/* A death ends all that one had of someone, so a loved one's is more nearly one's own. */
static double care_for_target(const af_self *self, const af_report *report)
{
    if (self->name == report->target)
        return 1;
    af_name target = af_known_as(self->world, self->name, report->target);
    double care = af_care(self->world, self->name, target);
    double attachment = report->act->kills ? af_attachment(self->world, self->name, target) : 0;
    return care + (1 - care) * attachment * attachment;
}

void af_judge(af_judgement *j, const af_self *self, const af_report *report)
{
    const af_constants *k = af_constants_of(self->world);
    j->intensity = report->intensity * (report->account ? report->account->belief : 1);
    j->is_jealous = false;
    j->rival = 0;
    j->appeal = report->act->appeal;
    j->care = care_for_target(self, report);
    j->closeness = self->name == report->target ? 1 : closeness_of(k, j->care);
    find_tags(j, self, report);
    meaning deed = for_target(self, report, j->closeness);
    if (report->with && deed.effect > 0 && af_character_find(self->world, report->target))
        deed = to_taste(
            j, k, k->taste_weight * af_opinion(self->world, report->target, report->with), deed);
    if (report->act->intimate)
        deed = as_advance(j, self, report, deed);
    if (report->target && report->target != self->name)
        deed = by_kind_of_target(j, self, report, deed);
    double own_stake = 0;
    if (j->tags[AF_WITNESS]) {
        meaning own = of_tags(k, j->tags[AF_WITNESS], self->profile);
        own_stake = own.effect;
        deed = praised(k, deed.effect, af_max(fabs(deed.effect), fabs(own.effect)), own.praise);
    }
    j->effect = deed.effect;
    j->praise = deed.praise;
    j->meant = report->accident ? share_of_accident(k, j->effect) : 1;
    excuse(j, self, report);
    weigh(j, self, report, deed, own_stake);
    j->danger = af_danger(report->act, k, AF_GREATER(-j->effect, 0));
    j->exposure = j->intensity *
                  (k->bystander_exposure + (1 - k->bystander_exposure) * AF_GREATER(j->care, 0));
    if (report->act->intimate)
        af_judge_intimacy(j, self, report, temperament(self, -1));
    assert(j->excused >= 0 && j->excused <= 1 && j->gravity >= 0);
}
