#include "core/rules/emotion/condition.h"

#include <math.h>

#include "core/base/powers.h"
#include "core/rules/emotion/aftermath.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/envy.h"

#define STRONG_ANGER (2.0 / 3)
#define MOURNING_HALF_LIVES 1.5 /* Before grief for the dead can turn into depression. */

static double half_life_ms(const af_constants *k, const af_note *sorrow)
{
    return (sorrow->origin == AF_FROM_DEATH ? k->mourning_days : k->sorrow_days) * AF_DAY_MS;
}

const af_note *af_sorrow(const af_world *world, af_name who, double *weight)
{
    const af_note *note = af_note_find(world, who, (af_note){.kind = AF_NOTE_SORROW});
    *weight = note ? af_note_faded(world, note, half_life_ms(af_constants_of(world), note)) : 0;
    return note;
}

static double unresolved_in_ms(const af_self *self, const af_note *note)
{
    return note->unresolved_ms - (double)(self->now_ms - note->at_ms);
}

/* Gives it a sorrow of that weight, the condition that follows, and a timer for the next change. */
static void bear(af_self *self, af_note sorrow, double weight)
{
    const af_constants *k = af_constants_of(self->world);
    double waiting_ms = fmax(unresolved_in_ms(self, &sorrow), 0);
    AfCondition condition = af_condition(self->character);
    if (waiting_ms < 1 && weight >= k->depression_from)
        condition = AF_CONDITION_DEPRESSED;
    else if (condition != AF_CONDITION_DEPRESSED)
        condition = sorrow.origin == AF_FROM_ANGER ? AF_CONDITION_WELL : AF_CONDITION_GRIEVING;
    double lifts_in_ms = af_log2(weight / k->sorrow_lifts_at) * half_life_ms(k, &sorrow);
    if (!(lifts_in_ms >= 1) || (waiting_ms < 1 && condition == AF_CONDITION_WELL)) {
        af_condition_clear(self);
        return;
    }
    self->character->condition = condition - AF_CONDITION_WELL;
    sorrow.value = weight;
    sorrow.unresolved_ms = (float)waiting_ms;
    af_note_put(self->world, self->name, sorrow);
    af_timer_set(self->world, AF_TIMER_SORROW, self->name,
                 self->now_ms + (int64_t)ceil(waiting_ms >= 1
                                                  ? fmin(sorrow.unresolved_ms, lifts_in_ms)
                                                  : lifts_in_ms));
}

/* A character has one sorrow, which is named for the heavier of its causes. */
static void add_sorrow(af_self *self, af_note sorrow, double x)
{
    const af_constants *k = af_constants_of(self->world);
    double weight, days = sorrow.origin == AF_FROM_DEATH ? MOURNING_HALF_LIVES * k->mourning_days
                                                         : k->depression_days;
    const af_note *old = af_sorrow(self->world, self->name, &weight);
    sorrow.at_ms = old ? old->at_ms : self->now_ms;
    sorrow.unresolved_ms = old ? old->unresolved_ms : (float)(days * AF_DAY_MS);
    bool is_loss = sorrow.origin != AF_FROM_ANGER;
    bool keeps_cause = old && ((old->origin != AF_FROM_ANGER) == is_loss ? weight > x : !is_loss);
    bear(self, keeps_cause ? *old : sorrow, weight + x - weight * x);
}

void af_grieve(af_self *self, af_name goal, af_name by, double weight)
{
    add_sorrow(
        self,
        (af_note){AF_NOTE_SORROW, .origin = AF_FROM_LOSS, .sorrow = {.cause = goal, .blamed = by}},
        weight);
}

void af_grieve_death(af_self *self, af_name dead, af_name by, double weight)
{
    add_sorrow(
        self,
        (af_note){AF_NOTE_SORROW, .origin = AF_FROM_DEATH, .sorrow = {.cause = dead, .blamed = by}},
        weight);
}

void af_sorrow_lift(af_self *self, af_name revived, double share, af_name heaviest, double others)
{
    double weight;
    const af_note *old = af_sorrow(self->world, self->name, &weight);
    if (!old)
        return;
    af_note sorrow = *old;
    if (sorrow.origin == AF_FROM_DEATH && sorrow.sorrow.cause == revived) {
        sorrow.origin = heaviest ? AF_FROM_DEATH : AF_FROM_LOSS;
        sorrow.sorrow.cause = heaviest;
        sorrow.sorrow.blamed = 0;
    }
    bear(self, sorrow, fmin(weight, fmax((weight - share) / (1 - share), others)));
}

static void ease(af_self *self, double factor)
{
    double weight;
    const af_note *sorrow = af_sorrow(self->world, self->name, &weight);
    if (sorrow)
        bear(self, *sorrow, weight * factor);
}

void af_condition_comfort(af_self *self, af_name comforter, double liking)
{
    const af_note *sorrow = af_sorrow(self->world, self->name, &(double){0});
    if (sorrow && sorrow->sorrow.blamed != comforter)
        ease(self,
             af_comfort_leaves(af_constants_of(self->world), liking, self->now_ms - sorrow->at_ms));
}

static bool is_felt(const af_self *self, AfEmotion emotion, af_name toward)
{
    AF_EACH_FEELING (feeling, self->character)
        if (af_feeling_is(feeling, emotion, toward) && af_feeling_is_live(feeling, self->now_ms))
            return true;
    return false;
}

void af_condition_notice(af_self *self, const af_feeling *feeling)
{
    if (feeling->emotion == AF_EMOTION_ANGER) {
        af_aftermath_await(self, feeling);
        if (feeling->toward == self->name && feeling->peak >= STRONG_ANGER)
            add_sorrow(
                self,
                (af_note){AF_NOTE_SORROW, .origin = AF_FROM_ANGER, .sorrow.cause = feeling->cause},
                feeling->peak);
    } else if (feeling->toward && !is_felt(self, AF_EMOTION_RESENTMENT, feeling->toward)) {
        af_note_resentment(self->world, self->name, feeling->toward);
    }
}

void af_sorrow_turns(af_world *world, af_name who)
{
    af_self self = af_self_open(world, who);
    ease(&self, 1);
}

void af_condition_resume(af_world *world, af_name who)
{
    af_self self = af_self_open(world, who);
    ease(&self, 1);
    af_aftermath_resume(&self);
}
