#include "core/rules/secrets/reveal.h"

#include "core/rules/secrets/sightings.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/joint.h"
#include "core/rules/social/perceive.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"

/* A faint one counts too, or a culprit could crowd his deed out of mind before he is named. */
static const af_trace *hidden_memory(const af_world *world, af_name who, af_name id)
{
    const af_bond *bond = af_bond_find(world, who, 0);
    AF_EACH_TRACE (trace, bond)
        if (trace->id == id)
            return trace;
    return NULL;
}

static void learn_whole(af_world *world, af_name who, const af_sightings *source,
                        const af_ids *actors)
{
    AF_EACH (seen, source) {
        af_report report;
        if (!af_report_of(world, actors->items[0], &seen->trace, &report))
            return;
        report.actors = actors->count > 1 ? actors : NULL;
        report.ago_ms = world->header.now_ms - seen->happened_ms;
        report.is_own_lie = false;
        report.is_further_target = seen > source->items;
        if (!af_is_actor(&report, who))
            af_perceive(world, who, &report);
    }
}

/* To world->job.targets. */
static bool reveal(af_world *world, af_name id, const af_sightings *source, af_error *error)
{
    const af_deed_id *deed = af_deed_id_find(world, id);
    size_t parts = world->job.targets.count * (1 + af_deed_parties(deed, AF_ACCOMPLICES)->count) *
                   AF_GREATER(source->count, 1);
    if (!af_afford_characters(world, parts - world->job.targets.count) ||
        !af_memory_cap_check(world, parts * AF_BYTES_PER_TOUCH, error))
        return false;
    af_ids actors = {0};
    af_deed_actors(deed, &actors);
    /* Whether the id's last hour starts in between must not depend on who comes first. */
    af_index_add(&world->derived.knowers, id, AF_STRANGER);
    AF_EACH (who, &world->job.targets) {
        AF_BOND_SCOPE(world);
        if (!actors.count || af_is_dead(world, *who))
            continue;
        if (!af_map_get(af_index_get(&world->derived.knowers, id), *who))
            learn_whole(world, *who, source, &actors);
        for (const af_trace *trace; (trace = hidden_memory(world, *who, id));)
            af_perceive_actors(world, *who, trace, &actors);
    }
    af_index_remove(&world->derived.knowers, id, AF_STRANGER);
    af_deed_id_review(world, id);
    free(actors.items);
    return true;
}

bool af_reveal(af_world *world, const char *text, af_error *error)
{
    af_name id = af_deed_id_require(world, text, error);
    if (!id || !af_gather_knowers(world, id))
        return false;
    if (world->derived.note_counts[AF_NOTE_UNMASKED]) /* Aliases are stored in order. */
        af_sort_by_text(world, &world->job.targets);
    return reveal(world, id, &(af_sightings){0}, error);
}

bool af_reveal_to(af_world *world, const AfReveal *event, af_error *error)
{
    af_name id = af_deed_id_require(world, event->id, error);
    if (!id)
        return af_within(error, "id");
    if (!event->n_to)
        return af_fail_at(
            error, "to", AF_CODE_INVALID,
            "to is empty; name who learns it, or leave it out for all who know of the deed");
    af_sightings source = {0};
    bool ok = af_cast_gather(world, "to", event->to, event->n_to, AF_MEMBER, &world->job.targets,
                             error) &&
              af_sightings_find(world, id, &source) && reveal(world, id, &source, error);
    af_sightings_free(world, &source);
    return ok;
}
