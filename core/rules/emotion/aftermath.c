#include "core/rules/emotion/aftermath.h"

#include "core/rules/emotion/appraisal.h"

void af_aftermath_await(const af_self *self, const af_feeling *anger)
{
    int64_t due_ms = af_timer_due(self->world, AF_TIMER_AFTERMATH, self->name);
    if (self->profile->temper.after && (due_ms == AF_NEVER || due_ms < af_feeling_end(anger)))
        af_timer_set(self->world, AF_TIMER_AFTERMATH, self->name, af_feeling_end(anger));
}

static bool is_passing_anger(const af_feeling *feeling)
{
    return feeling->emotion == AF_EMOTION_ANGER && !feeling->is_concern;
}

void af_aftermath_resume(const af_self *self)
{
    AF_EACH_FEELING (feeling, self->character)
        if (is_passing_anger(feeling) && af_feeling_is_live(feeling, self->now_ms))
            af_aftermath_await(self, feeling);
}

void af_anger_passes(af_world *world, af_name who)
{
    af_self self = af_self_open(world, who);
    af_feeling last = {0};
    AF_EACH_FEELING (feeling, self.character)
        if (is_passing_anger(feeling) && af_feeling_end(feeling) >= af_feeling_end(&last))
            last = *feeling;
    if (af_feeling_is_live(&last, self.now_ms))
        af_aftermath_await(&self, &last);
    if (!last.emotion || af_feeling_is_live(&last, self.now_ms) || !self.profile->temper.after)
        return;
    af_names_hold(&world->names, last.names, AF_COUNT(last.names));
    af_raise(&self, self.profile->temper.after, last.peak / 2, 0, af_feeling_cause(&last), 0);
    af_names_drop(&world->names, last.names, AF_COUNT(last.names));
}
