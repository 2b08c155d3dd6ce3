#include "core/rules/emotion/concerns.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "core/world/character.h"

double af_concern_hold(const af_constants *constants, double severity)
{
    return af_ramp(severity, constants->concern_from, constants->concern_at);
}

static bool is_same(const af_feeling *old, const af_feeling *concern)
{
    return af_feeling_is(old, concern->emotion, concern->toward) &&
           af_feeling_has_cause(old, af_feeling_cause(concern));
}

/* How much of it is still to be felt. It ranks concerns, so that a short fright cannot push out a
 * long grief. */
static double burden_of(const af_feeling *concern, int64_t now_ms)
{
    return af_concern_intensity(concern, now_ms) * (double)(af_feeling_end(concern) - now_ms);
}

/* The one that must go for a new one to come: the same concern, or the lightest of too many. */
static af_feeling *rival_of(const af_self *self, const af_feeling *concern)
{
    assert(self->character->concerns <= AF_CONCERNS_MAX);
    AF_EACH_CONCERN (old, self->character)
        if (is_same(old, concern))
            return old;
    if (self->character->concerns < AF_CONCERNS_MAX)
        return NULL;
    af_feeling *lightest = NULL;
    double least = INFINITY;
    AF_EACH_CONCERN (old, self->character) {
        double burden = burden_of(old, self->now_ms);
        lightest = burden < least ? old : lightest;
        least = AF_LESSER(burden, least);
    }
    return lightest;
}

void af_concern_keep(af_self *self, const af_feeling *concern)
{
    af_feeling *rival = rival_of(self, concern);
    if (!rival) {
        af_self_trim(self);
        af_self_add(self, concern);
    } else if (burden_of(rival, self->now_ms) < burden_of(concern, self->now_ms)) {
        af_self_replace(self, rival, concern);
    }
}

void af_concern_add(af_self *self, const af_concern *concern)
{
    const af_model *model = &self->world->definition->model;
    const af_constants *k = &model->constants;
    double hold = af_concern_hold(k, concern->severity);
    if (!(hold > 0) || model->disabled & AF_BIT(concern->emotion))
        return;
    /* Steep, so that one curve gives minutes for a setback and weeks for a death. */
    double life_ms = concern->days * AF_DAY_MS * af_pow(hold, k->concern_steepness);
    assert(life_ms >= 0 && (int64_t)life_ms >> AF_CONCERN_LIFE_SHIFT <= UINT32_MAX);
    af_feeling feeling = {.onset_ms = self->now_ms,
                          .life = (uint32_t)((int64_t)life_ms >> AF_CONCERN_LIFE_SHIFT),
                          .peak = (float)(k->concern_level * hold * af_min(concern->strength, 1)),
                          .names = {concern->cause.name, concern->cause.by, concern->toward},
                          .emotion = concern->emotion,
                          .cause_is_act = concern->cause.is_act,
                          .is_concern = true};
    if (feeling.life && feeling.peak > 0)
        af_concern_keep(self, &feeling);
}

/* It goes on along the same curve, from lower down. A concern is as strong as the square of the
 * time that it has left, hence the root. */
void af_concern_scale(af_self *self, af_feeling *concern, double factor)
{
    assert(concern->is_concern && factor >= 0);
    int64_t left_ms = AF_GREATER(af_feeling_end(concern) - self->now_ms, 0);
    af_feeling changed = *concern;
    changed.peak = (float)(af_feeling_intensity(concern, self->now_ms) * factor);
    changed.onset_ms = self->now_ms;
    changed.life = (uint32_t)((int64_t)((double)left_ms * sqrt(factor)) >> AF_CONCERN_LIFE_SHIFT);
    if (changed.life)
        af_self_replace(self, concern, &changed);
    else
        af_self_remove(self, concern);
}

void af_concerns_end(af_self *self, AfEmotion emotion, af_name cause)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->is_concern && feeling->emotion == emotion && !feeling->cause_is_act &&
            feeling->cause == cause)
            af_self_remove(self, feeling);
    }
}

double af_comfort_leaves(const af_constants *constants, double liking, int64_t age_ms)
{
    assert(liking >= 0 && liking <= 1);
    return 1 - constants->comfort * liking * af_min((double)age_ms / AF_DAY_MS, 1);
}

void af_concerns_comfort(af_self *self, af_name comforter, double liking)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->is_concern && feeling->emotion == AF_EMOTION_DISTRESS &&
            feeling->by != comforter)
            af_concern_scale(self, feeling,
                             af_comfort_leaves(&self->world->definition->model.constants, liking,
                                               self->now_ms - feeling->onset_ms));
    }
}
