#include "core/rules/social/jealousy.h"

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/ties.h"
#include "core/world/death.h"
#include "core/world/secrets.h"

/* The attachment from which another's kindness to one's partner earns nothing. */
#define UNWELCOME_AT 0.1
/* The worst infidelity is a severe wrong, and yet one that can be forgiven. */
#define STING_MOST 0.75

/* What went before the tie was made is no breach of it. */
static bool was_partner(const af_self *self, af_name name, const af_report *report)
{
    const af_tie_kind *tie = af_tie(self->world, self->name, name);
    int64_t happened_ms =
        report->account ? report->account->happened_ms : self->now_ms - report->ago_ms;
    return tie && tie->is_partner && !af_is_dead(self->world, name) &&
           af_tie_since_ms(self->world, self->name, name) <= happened_ms;
}

/* With whom the actor was intimate: the target or, with none, another of the actors, of whom the
 * character's partner comes first. */
static af_name other_party(const af_self *self, const af_report *report)
{
    if (report->target || !report->actors || report->hidden)
        return af_known_as(self->world, self->name, report->target);
    af_name other = 0;
    AF_EACH (actor, report->actors) {
        af_name name = af_known_as(self->world, self->name, *actor);
        if (name != report->actor && (!other || was_partner(self, name, report)))
            other = name;
    }
    return other;
}

void af_judge_intimacy(af_judgement *j, const af_self *self, const af_report *report,
                       double temperament)
{
    af_name other = other_party(self, report);
    if (self->name == report->actor || self->name == other || !other || report->actor == other)
        return;
    af_name actor = report->hidden ? 0 : report->actor;
    bool strays = was_partner(self, actor, report), is_courted = was_partner(self, other, report);
    if (strays == is_courted)
        return;
    const af_constants *k = af_constants_of(self->world);
    double size = fmax((fmax(j->effect, 0) + fabsf(report->act->appeal)) / 2, k->least_principle),
           dear = af_tie_attachment(self->world, self->name, strays ? actor : other),
           sting = STING_MOST * af_tanh(k->jealousy * size * dear / STING_MOST);
    double weight = -temperament * (k->stake_weight + k->judgement_weight * k->default_value) *
                    af_weight(k, sting) * (report->accident ? k->accident_weight : 1);
    if (j->weight > 0) {
        weight += j->weight * (1 - af_ramp(dear, 0, UNWELCOME_AT));
        j->weight = fmax(weight, 0);
    }
    if (weight >= fmin(j->weight, 0)) /* As when the partner is assaulted. */
        return;
    *j = (af_judgement){.intensity = j->intensity,
                        .effect = -sting,
                        .stake = -sting,
                        .praise = -sting * k->default_value,
                        .weight = weight,
                        .gravity = af_gravity(sting),
                        .closeness = 1,
                        .meant = report->accident ? k->accident_weight : 1,
                        .is_jealous = true,
                        .rival = strays ? other : actor};
}

static double jealousy_of(const af_judgement *j)
{
    return -j->stake * j->intensity;
}

af_stirred af_feel_jealousy(af_self *self, const af_report *report, const af_judgement *j,
                            double share, af_stirred felt)
{
    double strength = fmin(jealousy_of(j) * share, 1);
    if (strength <= 0 || self->world->definition->model.disabled & AF_BIT(AF_EMOTION_JEALOUSY))
        return felt;
    af_raise(self, AF_EMOTION_JEALOUSY, strength, 0, af_report_cause(report), j->rival);
    return (af_stirred){AF_EMOTION_JEALOUSY, (float)strength};
}

void af_brood_jealously(af_self *self, const af_report *report, const af_judgement *j)
{
    double strength = jealousy_of(j),
           days = af_constants_of(self->world)->anger_days * j->stake * j->stake * j->meant;
    if (j->is_jealous)
        af_concern_add(self, &(af_concern){AF_EMOTION_JEALOUSY, INFINITY, strength, days,
                                           af_report_cause(report), j->rival});
}

void af_feel_betrayal(af_self *self, const af_report *report, const af_judgement *j, double share)
{
    if (j->stake >= 0 || j->praise >= 0 || !af_report_counts(report, self->name))
        return;
    double hurt = af_constants_of(self->world)->betrayal_hurt * -j->stake * j->intensity * share *
                  af_attachment(self->world, self->name, report->actor);
    if (hurt > 0)
        af_raise(self, AF_EMOTION_DISAPPOINTMENT, fmin(hurt, 1), 0, af_report_cause(report),
                 report->actor);
}

double af_betrayal_deepens(const af_self *self, const af_report *report, double severity)
{
    const af_constants *k = af_constants_of(self->world);
    if (!af_report_counts(report, self->name) || report->accident)
        return severity;
    double hold = af_concern_hold(k, severity),
           hurt = fmin(k->betrayal_hurt * af_attachment(self->world, self->name, report->actor), 1);
    return severity + hurt * hold * (1 - hold) * (k->concern_at - k->concern_from);
}
