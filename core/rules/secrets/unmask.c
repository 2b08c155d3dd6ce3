#include "core/rules/secrets/unmask.h"

#include <string.h>

#include "core/rules/memory/colour.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/perceive.h"
#include "core/rules/social/repair.h"
#include "core/rules/social/repeats.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/secrets.h"

enum { MASKS_MAX = 256 }; /* That one character sees through. */

/* It may have seen the deed in the mask, and heard of it from someone who knew the wearer. */
static bool is_known_already(const af_world *world, const af_bond *bond, const af_trace *trace)
{
    AF_EACH_TRACE (other, bond)
        if (af_trace_is_alike(other, trace) &&
            (trace->id || (other->account && other->count >= trace->count &&
                           af_happened_ms(world, other) == af_happened_ms(world, trace))))
            return true;
    return false;
}

/* Its deeds turn out to be repeats of the wearer's, or a flatterer could start afresh in each mask.
 */
static void discount(const af_self *self, const af_bond *bond, const af_report *report,
                     af_trace *trace)
{
    double deeds =
        af_repeats_sum(af_constants_of(self->world), report->act->repeats, trace, trace->habit);
    if (deeds <= 0)
        return;
    af_judgement each = {.weight = trace->evidence / deeds, .intensity = trace->habit};
    trace->evidence *=
        (float)(1 - af_repeat_of(self, bond, report, &each, trace->lasts_ms).discount);
}

static af_loose_trace loosen(const af_self *self, af_name wearer, const af_trace *trace)
{
    af_world *world = self->world;
    af_loose_trace loose = {*trace,
                            trace->account ? *af_account_of(world, trace) : (af_account){0}};
    af_names_hold(&world->names, trace->names, AF_TRACE_NAMES);
    af_names_hold(&world->names, loose.account.tellers, loose.account.hops);
    af_trace_freeze(&loose.trace, false, self->now_ms);
    af_trace_reweigh(&loose.trace, self->now_ms);
    af_report report;
    if (af_report_of(world, wearer, trace, &report)) {
        discount(self, af_bond_find(world, self->name, wearer), &report, &loose.trace);
        loose.trace.as_member = af_colours_others(world, report.act, wearer, true);
    }
    return loose;
}

static void settle(const af_self *self, af_name wearer, af_loose_trace *loose)
{
    af_world *world = self->world;
    af_trace *trace = &loose->trace;
    const af_account *account = loose->account.hops ? &loose->account : NULL;
    if (trace->id)
        af_deed_id_add(world, trace->id, AF_ALIASES, wearer);
    trace->account = 0;
    af_remember(self, wearer, trace, account);
}

typedef struct {
    af_report report;
    int64_t happened_ms;
} harm;

typedef AF_ARRAY(harm) harms;

static bool undoes_any(const af_world *world, const af_bond *bond, af_name act)
{
    AF_EACH_TRACE (trace, bond) {
        const af_act *repair = af_act_of(world->definition, trace);
        if (repair && trace->evidence > 0 && af_act_undoes(repair, act))
            return true;
    }
    return false;
}

/* The harms under one name that a kindness under the other may have undone. */
static void find_undone(const af_world *world, af_name wearer, const af_bond *one,
                        const af_bond *other, harms *found)
{
    AF_EACH_TRACE (trace, one) {
        af_report report;
        if ((trace->unrepaired || trace->is_wrong) && !trace->pardoned &&
            undoes_any(world, other, trace->act) && af_report_of(world, wearer, trace, &report))
            AF_PUSH(found) =
                (harm){{report.act, wearer, .target = report.target}, af_happened_ms(world, trace)};
    }
}

static af_temper joined(af_temper a, af_temper b)
{
    af_temper sum = a.count >= b.count && a.trigger ? a : b;
    sum.count = a.count + b.count;
    sum.sting = a.sting + b.sting;
    sum.grudge_ms = AF_GREATER(a.grudge_ms, b.grudge_ms);
    sum.bouts = AF_LESSER(a.bouts + b.bouts, UINT8_MAX);
    sum.inherited_bouts = AF_LESSER(a.inherited_bouts + b.inherited_bouts, AF_INHERITED_BOUTS_MAX);
    sum.least = AF_GREATER(a.least, b.least);
    return sum;
}

/* An opinion that the game set of the mask stays with that name. */
static void move_bond(const af_self *self, af_name mask, af_name wearer)
{
    af_world *world = self->world;
    const af_bond *old = af_bond_find(world, self->name, mask);
    if (!old)
        return;
    af_temper temper = af_temper_now(world, old);
    const af_bond *own = af_bond_find(world, self->name, wearer);
    harms undone = {0};
    find_undone(world, wearer, old, own, &undone);
    find_undone(world, wearer, own, old, &undone);
    af_loose_traces moved = {0};
    AF_EACH_TRACE (trace, old)
        if (!trace->is_ruling && !is_known_already(world, own, trace))
            AF_PUSH(&moved) = loosen(self, wearer, trace);

    af_bond *bond = af_bond_open(world, self->name, mask);
    for (size_t i = bond->count; i-- > 0;)
        if (!bond->traces[i].is_ruling)
            af_bond_remove(world, self->name, bond, &bond->traces[i]);
    bond->temper = (af_temper){0};
    af_bond_close(world, self->name, bond);

    AF_EACH (loose, &moved)
        settle(self, wearer, loose);
    AF_EACH (each, &undone) /* To undo his own harm was no kindness after all. */
        af_repair_in_hindsight(self, &each->report, each->happened_ms);
    free(undone.items);
    AF_EACH (loose, &moved) {
        af_names_drop(&world->names, loose->trace.names, AF_TRACE_NAMES);
        af_names_drop(&world->names, loose->account.tellers, loose->account.hops);
    }
    free(moved.items);
    if (!temper.trigger)
        return;
    bond = af_bond_open(world, self->name, wearer);
    bond->temper = joined(temper, af_temper_now(world, bond));
    af_bond_close(world, self->name, bond);
}

static af_feeling *same_episode(const af_self *self, const af_feeling *like)
{
    AF_EACH_FEELING (feeling, self->character)
        if (feeling->emotion == like->emotion && feeling->is_concern == like->is_concern &&
            feeling->is_prospect == like->is_prospect &&
            memcmp(feeling->names, like->names, sizeof like->names) == 0)
            return (af_feeling *)feeling;
    return NULL;
}

static void move_feelings(af_self *self, af_name mask, af_name wearer)
{
    for (size_t i = self->character->count; i-- > 0;) {
        af_feeling *feeling = &self->character->feelings[i], moved = *feeling;
        if (af_feeling_name_count(feeling) < AF_COUNT(moved.names) ||
            (moved.by != mask && moved.toward != mask))
            continue;
        moved.by = moved.by == mask ? wearer : moved.by;
        moved.toward = moved.toward == mask ? wearer : moved.toward;
        af_feeling *same = same_episode(self, &moved);
        if (same && same->peak < moved.peak)
            af_self_replace(self, same, &moved);
        if (same)
            af_self_remove(self, feeling);
        else
            af_self_replace(self, feeling, &moved);
    }
}

/* A mask that it took this one to be behind is the wearer's too. */
static void note_wearer(af_world *world, af_name who, af_name mask, af_name wearer)
{
    af_ids masks = {0};
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_UNMASKED && note->unmasked.wearer == mask)
            AF_PUSH(&masks) = note->unmasked.mask;
    AF_PUSH(&masks) = mask;
    AF_EACH (name, &masks)
        af_note_put(world, who,
                    (af_note){AF_NOTE_UNMASKED, .unmasked = {.mask = *name, .wearer = wearer}});
    af_notes_limit(world, who, AF_NOTE_UNMASKED, MASKS_MAX);
    free(masks.items);
}

/* The mask's weightiest deed comes back to it, as the wearer's. */
static void think_again(af_self *self, af_name mask, af_name wearer)
{
    const af_bond *bond = af_bond_find(self->world, self->name, mask);
    const af_trace *weightiest = NULL;
    double most = 0;
    AF_EACH_TRACE (trace, bond) {
        double weight = fabs(af_trace_evidence(trace, self->now_ms));
        if (trace->state == AF_TRACE_REMEMBERED && !trace->is_ruling && weight > most) {
            weightiest = trace;
            most = weight;
        }
    }
    if (weightiest)
        af_dwell_on(self, wearer, weightiest, af_trace_fading(weightiest, self->now_ms));
}

static void see_through(af_world *world, af_name who, af_name mask, af_name as)
{
    AF_BOND_SCOPE(world);
    af_name wearer = af_known_as(world, who, as);
    if (who == mask || who == wearer || wearer == mask || af_is_dead(world, who) ||
        af_known_as(world, who, mask) == wearer)
        return;
    af_self self = af_self_open(world, who);
    think_again(&self, mask, wearer);
    note_wearer(world, who, mask, wearer);
    move_bond(&self, mask, wearer);
    move_feelings(&self, mask, wearer);
}

static bool afford_moves(af_world *world, af_name mask, af_error *error)
{
    size_t traces = 0;
    AF_EACH (who, &world->job.targets) {
        AF_BOND_SCOPE(world);
        const af_bond *bond = af_bond_find(world, *who, mask);
        traces += bond ? bond->count : 0;
    }
    return af_afford(world, (int64_t)traces) &&
           af_memory_cap_check(world, world->job.targets.count * AF_BYTES_PER_TOUCH, error);
}

bool af_unmask(af_world *world, const AfUnmask *event, af_error *error)
{
    if (!af_check_person(world, "who", event->who, true, error) ||
        !af_check_person(world, "as", event->as, true, error))
        return false;
    if (strcmp(event->who, event->as) == 0)
        return af_fail_at(error, "as", AF_CODE_INVALID,
                          "\"%s\" cannot be unmasked as itself; name who is behind it", event->as);
    af_name mask = af_name_or_stranger(world, event->who);
    if (!af_gather_told(world, event->to, event->n_to, af_gather_acquaintances, mask, error) ||
        !afford_moves(world, mask, error))
        return false;
    af_name names[] = {af_name_intern(&world->names, event->who),
                       af_name_intern(&world->names, event->as)};
    AF_EACH (who, &world->job.targets)
        see_through(world, *who, names[0], names[1]);
    af_names_drop(&world->names, names, AF_COUNT(names));
    return true;
}
