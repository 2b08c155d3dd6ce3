#include "core/rules/social/deeds.h"

#include <string.h>

#include "core/rules/emotion/appraisal.h"
#include "core/rules/social/deaths.h"
#include "core/rules/social/joint.h"
#include "core/rules/social/perceive.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"
#include "core/world/prefetch.h"

enum { CHARACTERS_PER_PERCEPTION = 2 }; /* It costs about as much as two touches. */
enum { LIARS_MAX = 16 };

/* A target may be any name, so a misspelt one gets only a notice. False to pause. */
static bool check_spelling(af_world *world, const AfDeed *deed, size_t item, af_name name,
                           af_name *meant)
{
    const char *text = deed->to[item];
    if (!af_find_meant_target(world, text, name, meant))
        return false;
    if (!*meant || strcmp(text, deed->by) == 0)
        return true;
    af_notice_add(world, "to",
                  "\"%s\" is no character, and was taken for a stranger; did you mean \"%s\"?",
                  text, af_text(world, *meant));
    af_notice_point(world, item);
    return true;
}

/* Leaves in world->job.targets the id of each name in `to`, or 0; and counts whom they stand for.
 */
static bool find_targets(af_world *world, const AfDeed *deed, size_t *count, af_error *error)
{
    world->job.targets.count = *count = 0;
    af_name meant = 0;
    if (!af_afford(world, (int64_t)deed->n_to))
        return false;
    for (size_t i = 0; i < deed->n_to; i++) {
        af_name name = af_cast_look_up(world, deed->to[i], false);
        if (!name && !af_name_check("to", deed->to[i], true, error))
            return false;
        if (!meant && !af_character_find(world, name) &&
            !check_spelling(world, deed, i, name, &meant))
            return false;
        AF_PUSH(&world->job.targets) = name;
        *count += af_is_group(world, name) ? af_group_size(world, name) : 1;
    }
    return true;
}

static bool check_size(af_world *world, size_t targets, size_t actors, af_error *error)
{
    size_t perceptions = AF_GREATER(targets, 1) * (world->job.witnesses.count + 2) * actors;
    if (actors > 1 && perceptions > AF_PERCEPTIONS_MAX)
        return af_fail_at(error, "by", AF_CODE_LIMIT,
                          "%zu actors, %zu targets and %zu witnesses are past the limit of %u "
                          "memories from one deed",
                          actors, targets, world->job.witnesses.count, AF_PERCEPTIONS_MAX);
    if (targets > 1 && perceptions > AF_PERCEPTIONS_MAX)
        return af_fail_at(
            error, "to", AF_CODE_LIMIT,
            "%zu targets before %zu witnesses is past the limit of %u memories from one deed",
            targets, world->job.witnesses.count, AF_PERCEPTIONS_MAX);
    /* The witnesses' first perceptions have their room already. */
    return af_afford_characters(world, perceptions * CHARACTERS_PER_PERCEPTION) &&
           ((targets <= 1 && actors == 1) ||
            af_memory_cap_check(
                world, (perceptions - world->job.witnesses.count) * AF_BYTES_PER_TOUCH, error));
}

static bool refuse_group(const char *text, af_error *error)
{
    return af_fail_at(error, "by", AF_CODE_INVALID,
                      "\"%s\" is a group; name a member, and the group in on_behalf_of", text);
}

static bool check_accomplices(const af_world *world, const AfDeed *deed, af_error *error)
{
    if (deed->n_also_by >= AF_ACTORS_MAX)
        return af_fail_at(error, "by", AF_CODE_LIMIT,
                          "%zu actors is past the limit of %d for one deed", deed->n_also_by + 1,
                          AF_ACTORS_MAX);
    for (size_t i = 0; i < deed->n_also_by; i++) {
        if (!af_name_check("by", deed->also_by[i], true, error))
            return false;
        if (af_is_group(world, af_name_find(&world->names, deed->also_by[i])))
            return refuse_group(deed->also_by[i], error);
    }
    return true;
}

static bool check_actor(af_world *world, const AfDeed *deed, af_report *report, af_error *error)
{
    if (!af_name_check("by", deed->by, !*deed->on_behalf_of, error) ||
        !af_name_check("on_behalf_of", deed->on_behalf_of, false, error) ||
        !af_name_check("id", deed->id, false, error) ||
        !af_name_check("cause", deed->cause, false, error) ||
        !af_name_check("with", deed->with, false, error) ||
        !af_name_check("at", deed->at, false, error) || !check_accomplices(world, deed, error))
        return false;
    report->actor =
        af_cast_look_up(world, *deed->on_behalf_of ? deed->on_behalf_of : deed->by, true);
    if (!*deed->on_behalf_of && af_is_group(world, report->actor))
        return refuse_group(deed->by, error);
    report->id = af_name_find(&world->names, deed->id);
    if (!report->id ||
        af_deed_id_fits(world, report->id,
                        (af_deed_id){.act = report->act->name,
                                     .actor = report->actor ? report->actor : AF_STRANGER}))
        return true;
    return af_fail_at(error, "id", AF_CODE_CONFLICT,
                      "\"%s\" is the id of another deed; give this one its own", deed->id);
}

/* Replaces each group by its members other than the actors. All are then held. */
static void claim_targets(af_world *world, const AfDeed *deed, const af_report *report)
{
    af_ids *targets = &world->job.targets;
    if (deed->n_to == 1 && !af_is_group(world, targets->items[0])) {
        af_name *target = targets->items; /* If it was new, it may be the actor or the id by now. */
        *target = *target ? af_name_claim(&world->names, *target, deed->to[0])
                          : af_name_intern(&world->names, deed->to[0]);
        return;
    }
    af_ids named = *targets, held = {0};
    *targets = (af_ids){0};
    for (size_t i = 0; i < named.count; i++) {
        af_name name = named.items[i];
        if (!af_is_group(world, name))
            AF_PUSH(targets) = af_name_keep(&world->names, &held, deed->to[i]);
        for (size_t at = 0; af_is_group(world, name) && at < af_group_size(world, name); at++)
            if (!af_is_actor(report, af_group_member(world, name, at)))
                AF_PUSH(targets) = af_group_member(world, name, at);
    }
    af_ids_dedupe(targets);
    af_names_hold(&world->names, targets->items, targets->count);
    af_names_release(&world->names, &held);
    free(named.items);
}

/* The actor and the targets are no witnesses, and the actor's own turn as a target comes first. */
static void sort_out(af_world *world, af_name actor)
{
    af_ids *targets = &world->job.targets, *witnesses = &world->job.witnesses;
    af_map others = {0};
    for (size_t i = 1; i < targets->count; i++) {
        if (targets->items[i] == actor) {
            targets->items[i] = targets->items[0];
            targets->items[0] = actor;
        }
        af_map_set(&others, targets->items[i], 1);
    }
    size_t kept = 0;
    AF_EACH (witness, witnesses)
        if (*witness != actor && (!targets->count || *witness != targets->items[0]) &&
            !af_map_get(&others, *witness))
            witnesses->items[kept++] = *witness;
    witnesses->count = kept;
    af_map_free(&others);
}

static void perform(af_world *world, af_report *report)
{
    const af_ids *witnesses = &world->job.witnesses;
    sort_out(world, report->actor);
    af_look_ahead_at_witness(world, witnesses, 0, report->actor);
    for (size_t i = 0, done = 0; i < AF_GREATER(world->job.targets.count, 1); i++) {
        report->target = world->job.targets.count ? world->job.targets.items[i] : 0;
        report->is_further_target = false;
        if (report->act->kills && af_is_dead(world, report->target))
            continue;
        if (af_character_find(world, report->target))
            af_perceive(world, report->target, report);
        if (report->act->kills && report->target)
            af_end_life(world, report->target);
        report->is_further_target = done++ > 0;
        if (report->actor != report->target && af_character_find(world, report->actor))
            af_perceive(world, report->actor, report);
        for (size_t at = 0; at < witnesses->count; at++) {
            af_look_ahead_at_witness(world, witnesses, at + 1, report->actor);
            af_perceive(world, witnesses->items[at], report);
        }
    }
}

/* Whether a player is among those who claim it. The characters beside him have it from him. */
static bool is_told_by_player(const af_world *world, const AfDeed *deed)
{
    for (size_t i = 0; i < deed->n_seen_by; i++) {
        af_name name = af_name_find(&world->names, deed->seen_by[i]);
        if (!af_character_find(world, name) && !af_is_group(world, name))
            return true;
    }
    return false;
}

/* Only those in `seen_by` perceive it: a target among them as the target, and the actor never. */
static void allege(af_world *world, const AfDeed *deed, af_report *report)
{
    bool is_false = !report->id || af_deed_is_alleged(af_deed_id_find(world, report->id));
    report->is_own_lie = is_false && !is_told_by_player(world, deed);
    af_map believers = {0};
    AF_EACH (witness, &world->job.witnesses)
        if (*witness != report->actor)
            af_map_set(&believers, *witness, 1);
    if (!believers.count)
        af_notice_add(world, NULL,
                      "nobody hears of this alleged deed; name a character other than its actor in "
                      "seen_by");
    sort_out(world, report->actor);
    for (size_t i = 0; i < AF_GREATER(world->job.targets.count, 1); i++) {
        report->target = world->job.targets.count ? world->job.targets.items[i] : 0;
        report->is_further_target = false;
        if (report->target && af_map_get(&believers, report->target))
            af_perceive(world, report->target, report);
        report->is_further_target = i > 0;
        AF_EACH (witness, &world->job.witnesses)
            af_perceive(world, *witness, report);
    }
    af_map_free(&believers);
}

/* Holds them all. They perceive their part as witnesses do, unless it is only alleged. */
static void claim_actors(af_world *world, const AfDeed *deed, af_report *report, af_ids *actors)
{
    AF_PUSH(actors) = af_name_hold(&world->names, report->actor);
    report->actors = actors;
    for (size_t i = 0; i < deed->n_also_by; i++)
        if (!af_is_actor(report, af_name_find(&world->names, deed->also_by[i])))
            AF_PUSH(actors) = af_name_intern(&world->names, deed->also_by[i]);
    af_ids *witnesses = &world->job.witnesses;
    size_t kept = 0;
    AF_EACH (witness, witnesses)
        if (!af_is_actor(report, *witness))
            witnesses->items[kept++] = *witness;
    witnesses->count = kept;
    AF_EACH (actor, actors)
        if (!deed->alleged && af_character_find(world, *actor) && !af_is_dead(world, *actor))
            AF_PUSH(witnesses) = *actor;
    report->actors = actors->count > 1 ? actors : NULL;
}

/* Any name may lie, and so may the members of a group. Of a greater crowd, each who hears the tale
 * blames only the one from whom it came. */
static void note_liars(af_world *world, const AfDeed *deed, af_name id)
{
    af_ids liars = {0}, held = {0};
    for (size_t i = 0; i < deed->n_seen_by && liars.count <= LIARS_MAX; i++) {
        af_name name = af_name_keep(&world->names, &held, deed->seen_by[i]);
        bool is_group = af_is_group(world, name);
        size_t size = is_group ? af_group_size(world, name) : 1;
        for (size_t at = 0; at < size && liars.count <= LIARS_MAX; at++)
            AF_PUSH(&liars) = is_group ? af_group_member(world, name, at) : name;
    }
    size_t earlier = af_deed_parties(af_deed_id_find(world, id), AF_LIARS)->count;
    for (size_t i = 0; earlier + liars.count <= LIARS_MAX && i < liars.count; i++)
        af_deed_id_add(world, id, AF_LIARS, liars.items[i]);
    af_names_release(&world->names, &held);
    free(liars.items);
}

/* A deed that has really happened is not made false by being alleged as well. */
static void note_id(af_world *world, const AfDeed *deed, const af_report *report)
{
    bool is_fresh = !af_index_get(&world->derived.knowers, report->id)->count;
    af_deed_id_set(world, report->id,
                   (af_deed_id){.act = report->act->name, .actor = report->actor});
    if (is_fresh || !deed->alleged)
        af_deed_id_set_alleged(world, report->id, deed->alleged);
    for (size_t i = 1; report->actors && i < report->actors->count; i++)
        af_deed_id_add(world, report->id, AF_ACCOMPLICES, report->actors->items[i]);
    if (af_deed_is_alleged(af_deed_id_find(world, report->id)))
        note_liars(world, deed, report->id);
}

bool af_deed(af_world *world, const AfDeed *deed, af_error *error)
{
    af_report report = {.accident = deed->accident,
                        .hidden = deed->hidden,
                        .overpowering = deed->overpowering,
                        .alleged = deed->alleged};
    size_t targets;
    if (!(report.act = af_act_require(&world->names, world->definition, deed->act, error)))
        return af_within(error, "act");
    if (!check_actor(world, deed, &report, error))
        return false;
    if (!af_read_intensity(deed->has_intensity_case, deed->intensity, &report.intensity, error) ||
        !find_targets(world, deed, &targets, error) ||
        !af_cast_gather(world, "seen_by", deed->seen_by, deed->n_seen_by,
                        AF_MEMBER | AF_NOBODY | (deed->alleged && *deed->id ? AF_STRANGERS : 0),
                        &world->job.witnesses, error) ||
        !check_size(world, targets, 1 + deed->n_also_by, error))
        return false;
    report.actor = af_name_claim(&world->names, report.actor,
                                 *deed->on_behalf_of ? deed->on_behalf_of : deed->by);
    if (!report.act->name)
        report.act = af_act_put_to_use(world, deed->act);
    report.id = af_name_intern(&world->names, deed->id);
    report.cause = af_name_intern(&world->names, *deed->cause ? deed->cause : deed->id);
    report.with = af_name_intern(&world->names, deed->with);
    report.at = af_name_intern(&world->names, deed->at);
    af_ids actors = {0};
    if (deed->n_also_by && !*deed->on_behalf_of)
        claim_actors(world, deed, &report, &actors);
    claim_targets(world, deed, &report);
    if (report.id)
        note_id(world, deed, &report);
    if (deed->alleged)
        allege(world, deed, &report);
    else
        perform(world, &report);
    if (report.id)
        af_deed_id_review(world, report.id);
    af_names_drop(&world->names, world->job.targets.items, world->job.targets.count);
    af_names_drop(&world->names,
                  (af_name[]){report.actor, report.id, report.cause, report.with, report.at}, 5);
    if (actors.count)
        af_names_release(&world->names, &actors);
    return true;
}
