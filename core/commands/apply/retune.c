#include "core/commands/apply/retune.h"

#include "core/rules/memory/memory.h"

typedef struct {
    const af_definition *old, *next;
} change;

bool af_acts_differ(const af_definition *old, const af_definition *next)
{
    size_t kept = 0;
    AF_EACH (entry, &next->acts.entries) {
        const af_act *is = entry->item, *was = af_catalog_get(&old->acts, entry->name);
        if (was && was->lasts_ms != is->lasts_ms)
            return true;
        kept += was != NULL;
    }
    return kept < old->acts.entries.count;
}

static bool is_dropped(const af_world *world, const af_trace *trace, const void *context)
{
    (void)world;
    const change *c = context;
    return !af_act_of(c->next, trace) && af_act_of(c->old, trace);
}

static bool is_outdated(const af_world *world, const af_trace *trace, const void *context)
{
    const af_act *act = af_act_of(((const change *)context)->next, trace);
    return act ? (act->lasts_ms > 0 ? act->lasts_ms != trace->lasts_ms || trace->lasts_by_gravity
                                    : !trace->lasts_by_gravity)
               : is_dropped(world, trace, context);
}

static void update(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                   const void *context)
{
    const af_definition *next = ((const change *)context)->next;
    const af_act *act = af_act_of(next, trace);
    if (act)
        af_trace_follow_act(trace, act, &next->model.constants,
                            &af_character_find(world, who)->traits, world->header.now_ms);
    else
        af_bond_remove(world, who, bond, trace);
}

size_t af_traces_dropped(const af_world *world, af_name who, const af_definition *old,
                         const af_definition *next)
{
    return af_revision_size(world, who, &(af_revision){is_dropped, NULL, &(change){old, next}});
}

void af_retune_traces(af_world *world, af_name who, const af_definition *old,
                      const af_definition *next)
{
    af_revise_bonds(world, who, &(af_revision){is_outdated, update, &(change){old, next}});
}

typedef struct {
    const af_definition *old, *next;
    const af_profile *profile; /* Under `next`. */
} concept_change;

/* A hidden actor's deed with no target is named as a concept is, by one name. */
static bool is_of_lost_concept(const af_world *world, af_name who, const af_note *note,
                               const void *context)
{
    (void)world, (void)who;
    const concept_change *r = context;
    af_name name = note->thought.name;
    if ((note->kind != AF_NOTE_FOCUS && note->kind != AF_NOTE_HELD) || note->thought.actor ||
        af_catalog_get(&r->next->acts, name))
        return false;
    return (af_catalog_get(&r->old->concepts.catalog, name) ||
            af_catalog_get(&r->old->own_concepts, name)) &&
           !af_catalog_get(&r->profile->concepts.catalog, name) &&
           !af_catalog_get(&r->next->concepts.catalog, name);
}

void af_thoughts_list_losses(const af_world *world, af_name who, const af_definition *next,
                             const af_profile *profile, af_losses *losses)
{
    const af_notes *notes = af_notes_of(world, who);
    AF_EACH (note, notes) {
        af_note held = {AF_NOTE_HELD, .thought.name = note->thought.name};
        if (is_of_lost_concept(world, who, note,
                               &(concept_change){world->definition, next, profile}) &&
            (note->kind == AF_NOTE_HELD || !af_note_find(world, who, held)))
            af_lose(losses, AF_LOSS_KIND_THOUGHTS, 1, "%s of %s", af_text(world, who),
                    af_text(world, note->thought.name));
    }
}

void af_retune_thoughts(af_world *world, const af_definition *old)
{
    if (!world->derived.note_counts[AF_NOTE_FOCUS] && !world->derived.note_counts[AF_NOTE_HELD])
        return;
    AF_EACH_ID (who, &world->notes) {
        const af_character *character = af_character_find(world, who);
        if (character)
            af_notes_remove(
                world, who, is_of_lost_concept,
                &(concept_change){old, world->definition, af_profile_of(world, character)});
    }
}
