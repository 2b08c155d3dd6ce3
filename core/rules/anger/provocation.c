#include "core/rules/anger/provocation.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/memory/opinion.h"
#include "core/world/notes.h"

/* Our own figures. */
#define FULL_STAKE 0.1      /* Below it a provocation counts less. */
#define ENRAGING_STAKE 0.5  /* Above it, one meant harm starts a bout. */
#define ENRAGING_HELD 50    /* Above it, so does a meeting. */
#define GRUDGE_HALF_LIVES 4 /* Of the memory of the last bout. */
#define DISLIKED (-0.3)
#define SURPRISE_STAKE 0.1

static bool is_too_strong(const af_self *self, af_name other)
{
    double courage = 0.8 + 0.2 * af_character_mood(self->world, self->character).axis[AF_DOMINANCE];
    return af_threat(self->world, self->name, other) > courage;
}

bool af_is_overpowering(const af_self *self, const af_act *act, af_name actor)
{
    return act->provokes == AF_TRIGGER_DANGER && is_too_strong(self, actor);
}

static const af_note *displaced(const af_self *self)
{
    return af_note_find(self->world, self->name, (af_note){.kind = AF_NOTE_DISPLACED});
}

void af_displace(af_self *self, af_name from, double x)
{
    x = af_max(x, af_note_faded(self->world, displaced(self), AF_COOLING_MS));
    af_note_put(self->world, self->name,
                (af_note){AF_NOTE_DISPLACED, .displaced.from = from, .value = x});
}

static void vent(af_self *self, af_name target)
{
    const af_note *note = displaced(self);
    if (!note || note->displaced.from == target || is_too_strong(self, target))
        return;
    double x = af_note_faded(self->world, note, AF_COOLING_MS);
    if (x >= 0.05)
        af_raise(self, AF_EMOTION_ANGER, x, 0, (af_cause){.by = note->displaced.from}, target);
    af_note_remove(self->world, self->name, *note);
}

static bool is_ashamed(const af_self *self)
{
    AF_EACH_FEELING (feeling, self->character)
        if ((feeling->emotion == AF_EMOTION_SHAME || feeling->emotion == AF_EMOTION_REMORSE) &&
            af_feeling_intensity(feeling, self->now_ms) >= 1.0 / 3)
            return true;
    return false;
}

static float angry_from(const af_self *self)
{
    return (float)(AF_ANGRY_FROM * af_patience(self->profile, &self->character->traits));
}

static void count_bout(af_self *self, af_temper *temper, const af_offence *deed)
{
    if (!temper->in_bout)
        af_note_bout(self->world, self->name);
    temper->in_bout = true;
    if (deed->accident)
        return;
    /* A bout counts once, however long it lasts. Each grave wrong in it counts as some more. */
    const af_constants *k = af_constants_of(self->world);
    unsigned bouts = !temper->bout_counted +
                     (unsigned)(k->grave_bouts * af_unforgivable(k, af_gravity(deed->stake)));
    if (bouts && af_focus_of(self->world, self->name, deed->cause.by) != AF_FOCUS_THING)
        temper->bouts = AF_LESSER(temper->bouts + bouts, UINT8_MAX);
    temper->bout_counted = true;
    temper->grudge_ms = AF_GREATER(temper->grudge_ms, GRUDGE_HALF_LIVES * deed->lasts_ms);
}

static void provoke(af_self *self, af_temper *temper, const af_offence *deed)
{
    assert(deed->stake < 0);
    double stake = -deed->stake, sting = deed->accident ? stake / 2 : stake;
    double count = (deed->accident ? 1 : 2) * AF_LESSER(stake / FULL_STAKE, 1);
    float angry = angry_from(self);
    if (temper->in_bout || (!deed->accident && (float)stake > ENRAGING_STAKE))
        temper->count = AF_GREATER(temper->count, angry);
    else if (deed->act->provokes == AF_TRIGGER_EGO && is_ashamed(self))
        count *= 2;
    temper->count += (float)count;
    temper->sting += (float)(sting * sting);
    temper->trigger = deed->act->provokes;
    if (!deed->accident)
        temper->least = AF_GREATER(temper->least, deed->act->least_level * AF_LEAST_SCALE);
    if (temper->count >= angry && temper->count >= AF_CALM_BELOW) {
        count_bout(self, temper, deed);
        if (deed->accident)
            af_raise(self, AF_EMOTION_ANGER, stake, 0, deed->cause, deed->cause.by);
    }
    vent(self, deed->cause.by);
}

/* A good turn resolves the share of the grievance that it makes up for, and less the graver the
 * wrong. An apology comes with its share. */
static void appease(af_self *self, const af_bond *bond, af_temper *temper, const af_offence *deed)
{
    double made_up = af_min(deed->stake / af_max(sqrtf(temper->sting), FULL_STAKE), 1) *
                     (1 - af_bond_unforgivable(bond, af_constants_of(self->world), self->now_ms));
    float kept = 1 - (float)af_clamp(af_max(deed->apology, made_up), 0, 1);
    temper->count *= kept;
    temper->sting *= kept;
    temper->least = (uint8_t)((float)temper->least * kept);
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (af_feeling_is(feeling, AF_EMOTION_ANGER, deed->cause.by) &&
            af_feeling_is_live(feeling, self->now_ms))
            af_self_scale(self, feeling, kept);
    }
}

void af_temper_react(af_self *self, const af_offence *deed)
{
    const af_bond *bond = af_bond_find(self->world, self->name, deed->cause.by);
    bool makes_amends =
        deed->apology > 0 || (deed->stake > 0 && !deed->accident && bond && bond->temper.trigger);
    if (!makes_amends && deed->stake >= 0)
        return;
    af_temper temper = af_temper_now(self->world, bond);
    if (!makes_amends)
        provoke(self, &temper, deed);
    else if (deed->apology > 0 || temper.count >= AF_CALM_BELOW)
        appease(self, bond, &temper, deed);
    else
        return;
    if (bond)
        af_bond_set_temper(self->world, self->name, bond, temper);
}

void af_temper_lift(const af_world *world, af_bond *bond, const af_trace *trace)
{
    double own = 0, all = 0;
    bool meant_harm_remains = false;
    int64_t now_ms = world->header.now_ms;
    AF_EACH_TRACE (other, bond) {
        double grievance =
            other->stake < 0
                ? -other->stake * af_exp2((double)(other->learnt_ms - now_ms) / AF_COOLING_MS) +
                      1e-9
                : 0;
        all += grievance;
        own += other == trace ? grievance : 0;
        meant_harm_remains |= other != trace && af_is_wound(other);
    }
    if (own == 0)
        return;
    float kept = (float)(1 - own / all);
    bond->temper = own < all ? af_temper_now(world, bond) : (af_temper){0};
    bond->temper.count *= kept;
    bond->temper.sting *= kept;
    bond->temper.least = (uint8_t)((float)bond->temper.least * kept);
    if (!meant_harm_remains)
        bond->temper.grudge_ms = bond->temper.bouts = bond->temper.inherited_bouts = 0;
}

static void dread(af_self *self, af_name other)
{
    const af_constants *k = af_constants_of(self->world);
    double threat = af_threat(self->world, self->name, other);
    if (threat > 0)
        af_raise(self, AF_EMOTION_FEAR, k->dread * threat, 0, (af_cause){.by = other}, other);
}

static void rekindle(af_self *self, af_name other, const AfMeet *event)
{
    af_world *world = self->world;
    af_cause cause = {.by = other};
    af_anger anger = af_anger_toward(world, self->name, other);
    const af_bond *bond = af_bond_find(world, self->name, other);
    af_temper temper = anger.built_up;
    if (anger.held >= 1)
        af_raise(self, AF_EMOTION_ANGER, anger.held / 100 * (1 + event->looks_angry), 0, cause,
                 other);
    if (anger.held > ENRAGING_HELD) {
        temper.count =
            AF_GREATER(temper.count, angry_from(self) + 1); /* For a minute and a half. */
        temper.in_bout = temper.bout_counted = true;
    }
    if (event->surprise && af_opinion(world, self->name, other) <= DISLIKED) {
        provoke(self, &temper,
                &(af_offence){&af_plain_act, cause, -SURPRISE_STAKE, .accident = true});
        if (!temper.in_bout) /* Or it has been raised already. */
            af_raise(self, AF_EMOTION_ANGER, SURPRISE_STAKE, 0, cause, other);
    }
    vent(self, other);
    temper.look = (uint8_t)lrintf(event->looks_angry * AF_FELT_SCALE);
    temper.trigger = anger.built_up.trigger ? anger.built_up.trigger : AF_TRIGGER_EGO;
    if (temper.count < AF_CALM_BELOW)
        return;
    if (bond) {
        af_bond_set_temper(world, self->name, bond, temper);
        return;
    }
    af_bond *first = af_bond_open(world, self->name, other);
    first->temper = temper;
    af_bond_close(world, self->name, first);
}

void af_face(af_self *self, af_name other, const AfMeet *event)
{
    dread(self, other);
    rekindle(self, other, event);
}
