#include "core/rules/goals/turns.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/goals/expectations.h"
#include "core/rules/social/perceive.h"
#include "core/world/notes.h"

static bool is_about(const af_self *self, const af_feeling *feeling, af_name goal)
{
    const af_notes *notes = af_notes_of(self->world, self->name);
    bool about = feeling->cause == goal;
    AF_EACH (note, notes)
        about |= note->kind == AF_NOTE_AWAIT && note->awaited.cause == feeling->cause &&
                 note->awaited.goal == goal;
    return about && af_feeling_is_live(feeling, self->now_ms);
}

/* Returns the strongest of them, as it was. */
static double scale_about(af_self *self, AfEmotion emotion, af_name goal, double factor)
{
    double strongest = 0;
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->emotion == emotion && is_about(self, feeling, goal)) {
            strongest = fmax(strongest, af_feeling_intensity(feeling, self->now_ms));
            af_self_scale(self, feeling, factor);
        }
    }
    return strongest;
}

/* It is a deed the size of the goal, as intense as the share of the goal that it won or lost. That
 * a loss could be undone lessens the distress, and does nothing to excuse its doer.
 * `threatened` is the likelihood of a loss that is only foreseen, and otherwise 0. */
static void judge_other(const af_self *self, const af_turn *turn, af_name by, double threatened)
{
    const af_constants *k = af_constants_of(self->world);
    bool worse = af_turn_is_worse(turn);
    af_act act = af_plain_act;
    act.name = turn->goal->name;
    act.effect = worse ? -turn->goal->importance : turn->goal->importance;
    act.news = 0;
    act.provokes = AF_TRIGGER_GOAL;
    act.danger = turn->is_for_good ? -1 : 0;
    af_report report = {.act = &act,
                        .actor = by,
                        .target = self->name,
                        .intensity =
                            worse ? fmin(turn->share / k->reversible_loss, 1) : turn->share,
                        .of_goal = true,
                        .is_threat = threatened > 0};
    if (report.is_threat) { /* It is a part of the harm, and frightens if it cannot be undone. */
        act.danger = turn->is_for_good ? turn->goal->importance : 0;
        act.effect *= k->prospect_weight;
        report.intensity *= threatened;
    }
    af_perceive(self->world, self->name, &report);
}

void af_turn_foresee(af_world *world, af_name who, const af_turn *turn, double likelihood,
                     af_cause cause)
{
    af_self self = af_self_open(world, who);
    /* Only a rise counts, so a game may send the same threat as often as it likes. */
    double rise = likelihood - af_expect(&self, turn, likelihood, cause);
    if (cause.by && cause.by != who && af_turn_is_worse(turn) && rise > 1.0 / AF_AMOUNT_SCALE)
        judge_other(&self, turn, cause.by, rise);
}

static void judge_own_part(af_self *self, const af_turn *turn, af_cause cause)
{
    double strength = turn->goal->importance * turn->share;
    if (af_turn_is_worse(turn)) {
        af_raise(self, AF_EMOTION_ANGER, strength, 0, cause, self->name);
        af_raise(self, AF_EMOTION_REMORSE, strength, 0, cause, self->name);
    } else {
        af_raise(self, AF_EMOTION_GRATIFICATION, strength, 0, cause, self->name);
    }
}

static void bear_loss(af_self *self, const af_turn *turn, af_cause cause)
{
    const af_constants *k = af_constants_of(self->world);
    double severity = af_turn_severity(k, turn), importance = turn->goal->importance;
    af_concern_add(self, &(af_concern){AF_EMOTION_DISTRESS, severity, importance * turn->after,
                                       k->grief_days, cause, cause.by});
    if (turn->after == 1)
        af_grieve(self, cause.name, cause.by, importance * af_concern_hold(k, severity));
}

static void feel_turn(af_self *self, const af_turn *turn, af_name by, double shortfall)
{
    assert(turn->share > 0 && turn->share <= 1);
    af_name goal = turn->goal->name;
    af_cause cause = {goal, by, false};
    bool worse = af_turn_is_worse(turn);
    if (worse)
        scale_about(self, AF_EMOTION_FEAR, goal,
                    af_pow(1 - turn->share, af_constants_of(self->world)->fear_exponent));
    else
        scale_about(self, AF_EMOTION_DISTRESS, goal, turn->after / turn->before);
    /* What it felt already is taken out here, and joined with the new feeling below. */
    AfEmotion emotion = worse ? AF_EMOTION_DISTRESS : AF_EMOTION_JOY;
    double present = scale_about(self, emotion, goal, 0);
    if (by && by != self->name)
        judge_other(self, turn, by, 0);
    af_raise(self, emotion, turn->goal->importance * turn->share * (worse ? 1 : 1 - shortfall),
             present, cause, by);
    if (by == self->name)
        judge_own_part(self, turn, cause);
    if (worse)
        bear_loss(self, turn, cause);
}

static bool awaits_anything(const af_world *world, af_name who)
{
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_AWAIT)
            return true;
    return false;
}

void af_turn_react(af_world *world, af_name who, const af_turn *turn, af_name by,
                   const af_supposition *changes, size_t count)
{
    bool moves = turn->after != turn->before;
    /* That nothing changed may still be the outcome of a draw. */
    if (!moves && !awaits_anything(world, who))
        return;
    af_self self = af_self_open(world, who);
    double shortfall = af_expectations_meet(&self, turn, changes, count);
    if (!moves)
        return;
    feel_turn(&self, turn, by, shortfall);
    af_note_put(world, who,
                (af_note){AF_NOTE_MOVED, .moved = {.goal = turn->goal->name,
                                                   .owner = turn->fact.owner,
                                                   .attribute = turn->fact.attribute}});
}
