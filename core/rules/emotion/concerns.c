#include "core/rules/emotion/concerns.h"

#include <math.h>

#include "core/rules/emotion/appraisal.h"

double af_concern_hold(const af_constants *constants, double severity)
{
    return af_ramp(severity, constants->concern_from, constants->concern_at);
}

/* The one that must go for a new one to come: its like, or the weakest of too many. */
static af_feeling *rival_of(const af_self *self, const af_concern *new)
{
    af_feeling *weakest = NULL;
    AF_EACH_FEELING (old, self->character) {
        if (!old->is_concern)
            continue;
        if (old->emotion == new->emotion &&
            old->toward == new->toward &&af_feeling_has_cause(old, new->cause))
            return old;
        if (!weakest ||
            af_feeling_intensity(old, self->now_ms) < af_feeling_intensity(weakest, self->now_ms))
            weakest = old;
    }
    return self->character->concerns == AF_CONCERNS_MAX ? weakest : NULL;
}

void af_concern_add(af_self *self, const af_concern *concern)
{
    const af_model *model = &self->world->definition->model;
    double hold = af_concern_hold(&model->constants, concern->severity);
    double life_ms = concern->days * AF_DAY_MS * hold * hold * hold * hold;
    af_feeling feeling = {
        .onset_ms = self->now_ms,
        .life = (uint32_t)((int64_t)life_ms >> AF_CONCERN_LIFE_SHIFT),
        .peak = (float)(model->constants.concern_level * hold * fmin(concern->strength, 1)),
        .names = {concern->cause.name, concern->cause.by, concern->toward},
        .emotion = concern->emotion,
        .cause_is_act = concern->cause.is_act,
        .is_concern = true};
    if (!feeling.life || feeling.peak <= 0 || model->disabled & AF_BIT(concern->emotion))
        return;
    af_feeling *rival = rival_of(self, concern);
    if (!rival) {
        af_self_trim(self);
        af_self_add(self, &feeling);
    } else if (af_feeling_intensity(rival, self->now_ms) < feeling.peak) {
        af_self_replace(self, rival, &feeling);
    }
}

void af_concerns_end(af_self *self, af_name goal)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->is_concern && !feeling->cause_is_act && feeling->cause == goal)
            af_self_remove(self, feeling);
    }
}

double af_comfort_leaves(const af_constants *constants, double liking, int64_t age_ms)
{
    return 1 - constants->comfort * liking * fmin((double)age_ms / AF_DAY_MS, 1);
}

void af_concerns_comfort(af_self *self, af_name comforter, double liking)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->is_concern && feeling->emotion == AF_EMOTION_DISTRESS &&
            feeling->by != comforter)
            af_self_scale(self, feeling,
                          af_comfort_leaves(&self->world->definition->model.constants, liking,
                                            self->now_ms - feeling->onset_ms));
    }
}
