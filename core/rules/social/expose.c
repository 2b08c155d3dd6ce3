#include "core/rules/social/expose.h"

#include "core/rules/memory/attachment.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/perceive.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/secrets.h"

enum { EXPOSED_MAX = 256 }; /* Tales that one character knows to be false. */

/* Intensities: of a slander about a trifle, and of a lie that accuses nobody. */
#define LEAST_SLANDER 0.6
#define OTHER_LIE 0.4
/* Of one about the ruin of the dearest. Any more would bring a new grief in place of the old. */
#define CRUEL_LIE 0.6

static const af_act *false_tale(const af_world *world)
{
    return &world->definition->happenings[AF_HAPPENING_FALSE_TALE];
}

static bool knows_better(const af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    return af_knows_to_be_false(world, who, id, deed->act, deed->actor);
}

static void disbelieve(af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    af_retract_from(world, who, id);
    af_note_put(
        world, who,
        (af_note){AF_NOTE_EXPOSED, .exposed = {.id = id, .act = deed->act, .actor = deed->actor}});
    af_notes_limit(world, who, AF_NOTE_EXPOSED, EXPOSED_MAX);
}

void af_heed_exposure(af_world *world, af_name who, const af_report *heard)
{
    const af_deed_id *deed =
        heard->act == false_tale(world) ? af_deed_id_find(world, heard->cause) : NULL;
    if (deed && af_deed_is_alleged(deed) && !knows_better(world, who, heard->cause))
        disbelieve(world, who, heard->cause);
}

/* The first of those through whom the tale came to it, or 0. */
static af_name source_of(const af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    for (size_t i = 0; i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, who, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond)
            if (trace->id == id && trace->account)
                return af_account_of(world, trace)->tellers[0];
    }
    return 0;
}

/* A character that began the tale beside a player had it from him, and blames him alone. */
static af_ids liars_for(const af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    bool began_it = af_deed_has(deed, AF_LIARS, who);
    af_ids liars = {0};
    AF_EACH (liar, af_deed_parties(deed, AF_LIARS))
        if (!began_it || !af_character_find(world, *liar))
            AF_PUSH(&liars) = *liar;
    af_name source = began_it ? who : source_of(world, who, id);
    if (!liars.count && source)
        AF_PUSH(&liars) = source;
    return liars;
}

/* Its attachment to the dearest of those to whom it had heard that the deed was done. */
static double dearest_victim(const af_world *world, af_name who, af_name id)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    double most = 0;
    for (size_t i = 0; i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, who, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond)
            if (trace->id == id && !trace->is_own_lie)
                most = fmax(most, af_attachment(world, who, trace->target));
    }
    return most;
}

static void blame(af_world *world, af_name who, af_name id, const af_ids *liars, const af_act *act,
                  af_name wronged, double intensity)
{
    if (liars->count && intensity > 0)
        af_perceive(world, who,
                    &(af_report){.act = act,
                                 .actor = liars->items[0],
                                 .actors = liars->count > 1 ? liars : NULL,
                                 .target = wronged,
                                 .cause = id,
                                 .intensity = intensity});
}

/* A slander is against the one who is said to have done it. Any other lie is against whoever
 * believed it, and so is one that made it fear for someone dear. */
static void expose_to(af_world *world, af_name who, af_name id)
{
    AF_BOND_SCOPE(world);
    const af_deed_id *deed = af_deed_id_find(world, id);
    const af_act *act = af_act_of(world->definition, &(af_trace){.act = deed->act});
    double effect = act ? act->effect : 0;
    bool is_slander = deed->actor && act && !act->has_no_doer && (effect <= 0 || act->breaks);
    af_name slandered = af_deed_has(deed, AF_ACCOMPLICES, who) ? who : deed->actor;
    af_ids liars = liars_for(world, who, id);
    af_names_hold(&world->names, liars.items, liars.count);
    double anguish = CRUEL_LIE * fmax(-effect, 0) * dearest_victim(world, who, id);
    disbelieve(world, who, id);
    if (is_slander)
        blame(world, who, id, &liars, false_tale(world), slandered,
              LEAST_SLANDER + (1 - LEAST_SLANDER) * fabs(effect));
    else /* This one is told on, so that word of the exposure spreads. */
        blame(world, who, id, &liars, false_tale(world), 0, OTHER_LIE);
    if (!is_slander || slandered != who)
        blame(world, who, id, &liars, &world->definition->happenings[AF_HAPPENING_DECEPTION], who,
              fmax(anguish, is_slander ? 0 : OTHER_LIE));
    af_names_release(&world->names, &liars);
}

bool af_expose(af_world *world, const AfExpose *event, af_error *error)
{
    af_name id = af_deed_id_require(world, event->id, error);
    if (!id)
        return af_within(error, "id");
    const af_deed_id *deed = af_deed_id_find(world, id);
    if (!af_deed_is_alleged(deed))
        return af_fail_at(error, "id", AF_CODE_INVALID,
                          "the deed \"%s\" is true, and only an alleged one can be exposed; to "
                          "take it back, use retract",
                          event->id);
    if (!af_gather_told(world, event->to, event->n_to, af_gather_knowers, id, error))
        return false;
    size_t parts = world->job.targets.count * (1 + af_deed_parties(deed, AF_LIARS)->count);
    if (!af_afford_characters(world, parts) ||
        !af_memory_cap_check(world, parts * AF_BYTES_PER_TOUCH, error))
        return false;
    AF_EACH (who, &world->job.targets)
        if (!af_is_dead(world, *who) && !knows_better(world, *who, id))
            expose_to(world, *who, id);
    return true;
}
