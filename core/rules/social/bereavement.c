#include "core/rules/social/bereavement.h"

#include "core/base/powers.h"
#include "core/rules/emotion/concerns.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/reaction.h"
#include "core/world/death.h"
#include "core/world/secrets.h"

enum { MOURNED_MAX = 64 };

static af_note key_of(af_name other)
{
    return (af_note){AF_NOTE_MOURNED, .mourned.who = other};
}

static bool mourns(const af_world *world, af_name who, af_name other)
{
    return af_note_find(world, who, key_of(other));
}

static double sorrow_ms(const af_world *world)
{
    return af_constants_of(world)->mourning_days * AF_DAY_MS;
}

static void miss(af_self *self, const af_report *report, double attachment, double share)
{
    const af_constants *k = af_constants_of(self->world);
    double severity = k->concern_from + (k->concern_at - k->concern_from) * sqrt(attachment);
    af_concern_add(self, &(af_concern){AF_EMOTION_DISTRESS, severity, attachment * share,
                                       k->grief_days, af_report_cause(report), report->target});
}

void af_bereave(af_self *self, const af_report *report, const af_judgement *judgement)
{
    af_world *world = self->world;
    af_name lost = report->target;
    bool is_dead = af_is_dead(world, lost);
    if (!lost || lost == self->name || !(is_dead || report->alleged))
        return;
    const af_note *known = af_note_find(world, self->name, key_of(lost));
    if (known && known->was_alive && is_dead) /* This one is another death. */
        known = NULL;
    /* A surer account adds only what doubt had held back, as it would have faded by now. */
    float sure = (float)af_report_conviction(report), before = known ? known->conviction : 0;
    double attachment = af_attachment(world, self->name, lost),
           left = known ? af_exp2((double)(known->at_ms - self->now_ms) / sorrow_ms(world)) : 1;
    if (sure <= before || (attachment <= 0 && judgement->loss >= 0))
        return;
    double added = af_constants_of(world)->bereavement * attachment * sqrt(attachment) *
                   (sure - before) * left;
    af_note note = {AF_NOTE_MOURNED, .was_alive = !is_dead, .conviction = sure, .mourned.who = lost,
                    .value = af_note_faded(world, known, sorrow_ms(world)) + added};
    if (!known)
        af_mourn(self, report, judgement);
    miss(self, report, attachment, sure * left);
    af_note_put(world, self->name, note);
    af_notes_limit(world, self->name, AF_NOTE_MOURNED, MOURNED_MAX);
    if (added > 0)
        af_grieve_death(self, lost, af_report_cause(report).by, added);
}

/* Takes one death's share out of the sorrow, and leaves those of the others. */
static void lift_sorrow(af_self *self, af_name other, double share)
{
    double others = 0, most = 0;
    af_name heaviest = 0;
    const af_notes *notes = af_notes_of(self->world, self->name);
    AF_EACH (note, notes) {
        double x = note->kind == AF_NOTE_MOURNED
                       ? af_note_faded(self->world, note, sorrow_ms(self->world))
                       : 0;
        others += x - others * x;
        heaviest = x > most ? note->mourned.who : heaviest;
        most = fmax(most, x);
    }
    af_sorrow_lift(self, other, share, heaviest, others);
}

static void stop_mourning(af_self *self, af_name other)
{
    af_world *world = self->world;
    double share =
        af_note_faded(world, af_note_find(world, self->name, key_of(other)), sorrow_ms(world));
    af_note_remove(world, self->name, key_of(other));
    lift_sorrow(self, other, share);
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i];
        if (feeling->toward == other &&
            (af_is_mourning(feeling) || feeling->emotion == AF_EMOTION_PITY))
            af_self_remove(self, feeling);
    }
}

void af_find_alive(af_self *self, af_name other)
{
    if (!mourns(self->world, self->name, other) || af_is_dead(self->world, other))
        return;
    stop_mourning(self, other);
    af_raise(self, AF_EMOTION_RELIEF, af_attachment(self->world, self->name, other), 0,
             (af_cause){.by = other}, other);
}

void af_see_signs_of_life(af_self *self, const af_report *report)
{
    bool is_seen = !report->account && !report->ago_ms && !report->alleged && !report->of_goal;
    if (is_seen && !report->hidden) {
        af_find_alive(self, report->actor);
        for (size_t i = 0; report->actors && i < report->actors->count; i++)
            af_find_alive(self, af_known_as(self->world, self->name, report->actors->items[i]));
    }
    if (is_seen || report->act->revives)
        af_find_alive(self, af_known_as(self->world, self->name, report->target));
}

typedef struct {
    af_name dead, by;
    af_name other_than; /* An id. */
    int64_t since_ms;
} death_sought;

static bool remembers(const af_world *world, af_name who, death_sought sought)
{
    AF_EACH_NEAR_BOND (bond, world, who) {
        AF_EACH_TRACE (trace, bond) {
            const af_act *act =
                trace->target == sought.dead ? af_act_of(world->definition, trace) : NULL;
            if (act && act->kills && !trace->is_own_lie &&
                (!sought.by || bond->subject == sought.by) &&
                (!trace->id || trace->id != sought.other_than) &&
                af_happened_ms(world, trace) >= sought.since_ms)
                return true;
        }
    }
    return false;
}

static int64_t died_ms(const af_world *world, af_name name)
{
    const af_note *death = af_note_find(world, name, (af_note){.kind = AF_NOTE_DEAD});
    return death ? death->at_ms : INT64_MIN;
}

bool af_knows_of_death(const af_world *world, af_name who, af_name dead, af_name by)
{
    return remembers(world, who, (death_sought){dead, by, .since_ms = died_ms(world, dead)});
}

bool af_believes_dead(const af_world *world, af_name who, af_name of)
{
    return of && of != AF_STRANGER &&
           (mourns(world, who, of) ||
            (af_is_dead(world, of) && af_knows_of_death(world, who, of, 0)));
}

void af_grief_retract(af_world *world, af_name who, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    death_sought another = {trace->target, 0, trace->id, died_ms(world, trace->target)};
    if (!act || !act->kills || !mourns(world, who, trace->target) || remembers(world, who, another))
        return;
    af_self self = af_self_open(world, who);
    stop_mourning(&self, trace->target);
}
