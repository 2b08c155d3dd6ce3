#include "core/rules/goals/expectations.h"

#include <math.h>

#include "core/model/trace.h"
#include "core/rules/emotion/appraisal.h"
#include "core/rules/emotion/concerns.h"

/* Of the way to what was foreseen. Above what hearsay of a final loss reaches. */
#define NEAR_ENOUGH 0.75
/* Odds that were rounded to two places still sum to 1. */
#define ODDS_SLACK 0.025

enum { AWAITED_MAX = 64 };

/* That nothing will change raises no feeling, and is noted only as one of the alternatives. */
static bool is_blank(const af_note *note)
{
    return (float)note->loss_foreseen == note->loss_then;
}

static bool is_open(const af_world *world, af_name who, const af_note *note)
{
    return is_blank(note) ||
           af_map_get(af_index_get(&world->derived.awaiting, note->awaited.cause), who);
}

static bool is_closed(const af_world *world, af_name who, const af_note *note, const void *context)
{
    (void)context;
    return note->kind == AF_NOTE_AWAIT && !is_open(world, who, note);
}

double af_expect(af_self *self, const af_turn *turn, double likelihood, af_cause cause)
{
    const af_constants *k = af_constants_of(self->world);
    bool worse = af_turn_is_worse(turn);
    af_note note = {
        AF_NOTE_AWAIT,
        .is_worse = worse,
        .odds = af_share_stored(likelihood),
        .loss_then = (float)turn->before,
        .awaited = {cause.name, turn->goal->name, turn->fact.owner, turn->fact.attribute},
        .loss_foreseen = turn->after};
    af_notes_remove(self->world, self->name, is_closed, NULL);
    const af_note *earlier = af_note_find(self->world, self->name, note);
    double odds_before = earlier ? af_share(earlier->odds) : 0;
    if (earlier && is_blank(&note))
        return odds_before;
    /* The latest odds set the worry, so it eases when they fall. */
    if (earlier && worse && earlier->odds > note.odds &&
        af_concern_hold(k, af_turn_severity(k, turn)) > 0)
        af_concerns_end(self, AF_EMOTION_FEAR, cause.name);
    double strength = turn->goal->importance * turn->share * likelihood;
    af_appraisal appraisal;
    af_appraisal_begin(&appraisal, cause, 0);
    appraisal.odds = (float)likelihood;
    af_appraisal_add_prospect(&appraisal, worse ? -strength : strength);
    af_appraise(self, &appraisal);
    if (worse)
        af_concern_add(self, &(af_concern){AF_EMOTION_FEAR, af_turn_severity(k, turn), strength,
                                           k->worry_days, cause, cause.by});
    af_note_put(self->world, self->name, note);
    af_notes_limit(self->world, self->name, AF_NOTE_AWAIT, AWAITED_MAX);
    return odds_before;
}

static bool is_about(const af_note *note, af_fact_key fact)
{
    return af_fact_same(fact, (af_fact_key){NULL, note->awaited.owner, note->awaited.attribute});
}

static bool is_alternative(const af_world *world, af_name who, const af_note *note,
                           const void *context)
{
    const af_turn *turn = context;
    return note->kind == AF_NOTE_AWAIT && note->awaited.goal == turn->goal->name &&
           is_about(note, turn->fact) && is_open(world, who, note);
}

static bool is_blank_alternative(const af_world *world, af_name who, const af_note *note,
                                 const void *turn)
{
    return is_alternative(world, who, note, turn) && is_blank(note);
}

/* An outcome beside its alternatives. The amounts are of loss, each times its odds. */
typedef struct {
    size_t count;
    double odds, expected;
    double missed;  /* Of better ones that were hoped for. */
    double escaped; /* Of worse ones that were feared. */
    af_note nearest;
} comparison;

static comparison compare(const af_self *self, const af_turn *turn)
{
    comparison c = {0};
    const af_notes *notes = af_notes_of(self->world, self->name);
    AF_EACH (note, notes) {
        if (!is_alternative(self->world, self->name, note, turn))
            continue;
        double odds = af_share(note->odds), gap = turn->after - note->loss_foreseen;
        c.odds += odds;
        c.expected += odds * note->loss_foreseen;
        c.missed += note->is_worse ? 0 : odds * fmax(gap, 0);
        c.escaped += note->is_worse ? odds * fmax(-gap, 0) : 0;
        if (!c.count++ || fabs(gap) < fabs(turn->after - c.nearest.loss_foreseen))
            c.nearest = *note;
    }
    return c;
}

static void drop_alternatives(af_self *self, const af_turn *turn)
{
    af_ids causes = {0};
    const af_notes *notes = af_notes_of(self->world, self->name);
    AF_EACH (note, notes)
        if (is_alternative(self->world, self->name, note, turn))
            AF_PUSH(&causes) = af_name_hold(&self->world->names, note->awaited.cause);
    af_notes_remove(self->world, self->name, is_alternative, turn);
    AF_EACH (cause, &causes)
        af_prospects_drop(self, *cause);
    af_names_release(&self->world->names, &causes);
}

/* Returns as af_expectations_meet does. */
static double settle_alternatives(af_self *self, const af_turn *turn)
{
    const af_constants *k = af_constants_of(self->world);
    comparison c = compare(self, turn);
    if (c.count < 2 || fabs(c.odds - 1) > ODDS_SLACK) {
        af_notes_remove(self->world, self->name, is_blank_alternative, turn);
        return 0;
    }
    drop_alternatives(self, turn);
    double scale = turn->goal->importance / k->reversible_loss, odds = af_share(c.nearest.odds),
           change = fabs(turn->after - turn->before);
    const struct {
        AfEmotion emotion;
        double loss;
    } feelings[] = {
        {AF_EMOTION_DISAPPOINTMENT, k->disappointment * c.missed},
        {AF_EMOTION_RELIEF, c.escaped},
        {af_turn_is_worse(turn) ? AF_EMOTION_FEARS_CONFIRMED : AF_EMOTION_SATISFACTION,
         odds * change},
        {AF_EMOTION_SURPRISE,
         k->surprise * (1 - odds) * fmax(change, fabs(c.expected - turn->before))},
    };
    for (size_t i = 0; i < AF_COUNT(feelings); i++)
        af_raise(self, feelings[i].emotion, scale * fmin(feelings[i].loss, k->reversible_loss), 0,
                 (af_cause){.name = turn->goal->name}, 0);
    return fmin(c.missed / k->reversible_loss, 1);
}

static bool came_about(const af_note *note, const af_turn *turn, const af_supposition *changes,
                       size_t count)
{
    double line = note->loss_then + NEAR_ENOUGH * (note->loss_foreseen - note->loss_then);
    if (note->is_worse ? turn->after < line : turn->after > line)
        return false;
    for (size_t i = 0; i < count; i++)
        if (is_about(note, changes[i].key))
            return true;
    return false;
}

double af_expectations_meet(af_self *self, const af_turn *turn, const af_supposition *changes,
                            size_t count)
{
    double shortfall = settle_alternatives(self, turn);
    const af_notes *notes = af_notes_of(self->world, self->name);
    for (size_t i = 0; turn->after != turn->before && i < notes->count; i++) {
        af_note note = notes->items[i];
        if (note.kind != AF_NOTE_AWAIT || note.awaited.goal != turn->goal->name || is_blank(&note))
            continue;
        bool is_dashed = !note.is_worse && turn->after == 1;
        if (is_dashed || came_about(&note, turn, changes, count))
            af_appraise(self, &(af_appraisal){.kinds = AF_BIT(is_dashed ? AF_TAG_EVENT_DISCONFIRMED
                                                                        : AF_TAG_EVENT_CONFIRMED),
                                              .outcome_as_awaited = true,
                                              .only_awaited =
                                                  note.is_worse ? AF_EMOTION_FEAR : AF_EMOTION_HOPE,
                                              .cause = {.name = note.awaited.cause}});
    }
    return shortfall;
}
