#include "core/rules/social/deaths.h"

#include <string.h>

#include "core/rules/anger/temper.h"
#include "core/rules/social/bereavement.h"
#include "core/rules/social/gossip.h"
#include "core/rules/social/perceive.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/people/former_members.h"
#include "core/world/secrets.h"

enum { CHARACTERS_PER_WITNESS = 2 };

/* Its grudges stay, as its memories do. */
static void cool_tempers(af_world *world, af_name who)
{
    AF_BOND_SCOPE(world);
    AF_EACH_NEAR_BOND (bond, world, who) {
        af_temper temper = af_temper_now(world, bond);
        if (temper.count >= AF_CALM_BELOW) {
            temper.count = temper.sting = 0;
            temper.least = 0;
            af_bond_set_temper(world, who, bond, temper);
        }
    }
}

static bool is_awaited(const af_world *world, af_name owner, const af_note *note,
                       const void *context)
{
    (void)world, (void)owner, (void)context;
    return note->kind == AF_NOTE_AWAIT || note->kind == AF_NOTE_DISPLACED;
}

void af_end_life(af_world *world, af_name name)
{
    if (af_is_dead(world, name))
        return;
    af_note_put(world, name, (af_note){.kind = AF_NOTE_DEAD});
    af_world_touch_fate(world, name);
    if (!af_character_find(world, name)) {
        af_former_review(world, name);
        return;
    }
    af_self self = af_self_open(world, name);
    af_self_reset(&self);
    cool_tempers(world, name);
    af_notes_remove(world, name, is_awaited, NULL);
    af_gossip_stop(world, name);
    af_timer_set(world, AF_TIMER_AFTERMATH, name, AF_NEVER);
}

static void restore_life(af_world *world, af_name name)
{
    af_note_remove(world, name, (af_note){.kind = AF_NOTE_DEAD});
    af_world_touch_fate(world, name);
    if (af_character_find(world, name))
        af_gossip_resume(world, name);
    else
        af_former_review(world, name);
}

void af_find_body(af_world *world, af_name who, af_name dead)
{
    AF_BOND_SCOPE(world);
    if (!af_knows_of_death(world, who, dead, 0))
        af_perceive(world, who,
                    &(af_report){.act = &world->definition->happenings[AF_HAPPENING_DEATH],
                                 .actor = dead,
                                 .target = dead,
                                 .intensity = 1});
}

/* Checks the event and fills in its report, whose names are then held. Leaves those who see it in
 * world->job.witnesses. */
static bool begin(af_world *world, const AfFate *event, af_happening kind, af_report *report,
                  af_error *error)
{
    const char *actor = *event->by ? event->by : event->who;
    *report = (af_report){.act = &world->definition->happenings[kind], .intensity = 1};
    if (!af_check_person(world, "who", event->who, true, error) ||
        !af_check_person(world, "by", event->by, false, error) ||
        !af_name_check("id", event->id, false, error))
        return false;
    if (report->act->revives && !af_is_dead(world, af_name_find(&world->names, event->who)))
        return af_fail_at(error, "who", AF_CODE_CONFLICT,
                          "\"%s\" is alive; only the dead can be revived", event->who);
    af_deed_id deed = {.act = report->act->name, .actor = af_name_or_stranger(world, actor)};
    if (!af_deed_id_fits(world, af_name_find(&world->names, event->id), deed))
        return af_fail_at(error, "id", AF_CODE_CONFLICT,
                          "\"%s\" is the id of another deed; give this one its own", event->id);
    if (!af_cast_gather(world, "seen_by", event->seen_by, event->n_seen_by, AF_MEMBER | AF_NOBODY,
                        &world->job.witnesses, error) ||
        !af_afford_characters(world, (world->job.witnesses.count + 2) * CHARACTERS_PER_WITNESS))
        return false;
    report->target = af_name_intern(&world->names, event->who);
    report->actor = deed.actor = af_name_intern(&world->names, actor);
    report->id = report->cause = af_name_intern(&world->names, event->id);
    if (report->id)
        af_deed_id_set(world, report->id, deed);
    return true;
}

/* With no id to tell by, a death that is reported again would count twice. */
static void learn(af_world *world, af_name who, const af_report *report)
{
    AF_BOND_SCOPE(world);
    if (af_character_find(world, who) &&
        (report->id || !report->act->kills ||
         !af_knows_of_death(world, who, report->target,
                            report->act->has_no_doer ? 0 : af_known_as(world, who, report->actor))))
        af_perceive(world, who, report);
}

static bool finish(af_world *world, const af_report *report)
{
    if (report->actor != report->target)
        learn(world, report->actor, report);
    AF_EACH (witness, &world->job.witnesses)
        if (*witness != report->actor && *witness != report->target)
            learn(world, *witness, report);
    if (report->id)
        af_deed_id_review(world, report->id);
    af_names_drop(&world->names, (af_name[]){report->target, report->actor, report->id}, 3);
    return true;
}

/* What one does to oneself is held against nobody. */
static bool has_doer(const AfFate *event)
{
    return *event->by && strcmp(event->by, event->who) != 0;
}

bool af_die_event(af_world *world, const AfFate *event, af_error *error)
{
    af_report report;
    if (!begin(world, event, has_doer(event) ? AF_HAPPENING_KILLING : AF_HAPPENING_DEATH, &report,
               error))
        return false;
    if (has_doer(event) && af_character_find(world, report.target))
        af_perceive(world, report.target, &report);
    af_end_life(world, report.target);
    return finish(world, &report);
}

bool af_revive_event(af_world *world, const AfFate *event, af_error *error)
{
    af_report report;
    if (!begin(world, event, has_doer(event) ? AF_HAPPENING_REVIVAL : AF_HAPPENING_RETURN, &report,
               error))
        return false;
    restore_life(world, report.target);
    if (has_doer(event))
        learn(world, report.target, &report);
    return finish(world, &report);
}
