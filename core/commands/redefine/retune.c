#include "core/commands/redefine/retune.h"

#include "core/model/gravity.h"
#include "core/rules/emotion/condition.h"
#include "core/rules/memory/memory.h"
#include "core/rules/social/amends.h"
#include "core/rules/social/repeats.h"
#include "core/world/deed_ids.h"

typedef struct {
    const af_definition *old, *next;
} change;

static bool pace_differs(const change *c)
{
    const af_constants *was = &c->old->model.constants, *is = &c->next->model.constants;
    return was->memory_days != is->memory_days || was->memory_doublings != is->memory_doublings ||
           was->kindness_memory != is->kindness_memory ||
           was->temperament_memory != is->temperament_memory;
}

bool af_acts_differ(const af_definition *old, const af_definition *next)
{
    if (pace_differs(&(change){old, next}))
        return true;
    size_t kept = 0;
    AF_EACH (entry, &next->acts.entries) {
        const af_act *is = entry->item, *was = af_catalog_get(&old->acts, entry->name);
        if (was && (was->lasts_ms != is->lasts_ms || was->repeats != is->repeats))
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

static bool repeats_differ(const change *c, const af_trace *trace)
{
    const af_act *was = af_act_of(c->old, trace), *is = af_act_of(c->next, trace);
    return was && is && was->repeats != is->repeats;
}

static bool is_outdated(const af_world *world, const af_trace *trace, const void *context)
{
    const change *c = context;
    const af_act *act = af_act_of(c->next, trace);
    if ((trace->lasts_by_gravity && pace_differs(c)) || repeats_differ(c, trace))
        return true;
    return act ? (act->lasts_ms > 0 ? act->lasts_ms != trace->lasts_ms || trace->lasts_by_gravity
                                    : !trace->lasts_by_gravity)
               : is_dropped(world, trace, context);
}

/* Its half-life also rests on how deeds had heaped up, which no trace keeps. So it is scaled. */
static void follow_pace(const change *c, af_trace *trace, const af_traits *traits, int64_t now_ms)
{
    bool is_kindness = trace->evidence > 0;
    double was = af_lasts_ms(&c->old->model.constants, traits, trace->gravity, is_kindness),
           is = af_lasts_ms(&c->next->model.constants, traits, trace->gravity, is_kindness);
    af_trace_follow(trace, (float)af_clamp(trace->lasts_ms * is / was, 1, AF_TIME_MS_MAX), now_ms);
}

/* How much had been done of its kind, as of the latest such deed. */
static double habit_of_kind(const af_bond *bond, const af_trace *like)
{
    int64_t latest_ms = like->learnt_ms;
    AF_EACH_TRACE (trace, bond)
        if (af_trace_kind(trace) == af_trace_kind(like))
            latest_ms = AF_GREATER(latest_ms, trace->learnt_ms);
    double habit = 0;
    AF_EACH_TRACE (trace, bond)
        if (af_trace_kind(trace) == af_trace_kind(like) && trace->habit > 0)
            habit += fmin(trace->habit * af_trace_fading(trace, latest_ms), trace->count);
    return habit;
}

/* Exact for equal deeds in quick succession. A pleasantry never gains, as it has its limit. */
static void follow_repeats(const change *c, const af_bond *bond, af_trace *trace)
{
    const af_constants *k = &c->next->model.constants;
    const af_act *act = af_act_of(c->next, trace);
    double habit = habit_of_kind(bond, trace),
           was = af_repeats_sum(k, af_act_of(c->old, trace)->repeats, trace, habit),
           is = af_repeats_sum(k, act->repeats, trace, habit);
    if (was > 0 && (is < was || !act->is_pleasantry))
        trace->evidence *= (float)(is / was);
}

static void update(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                   const void *context)
{
    const change *c = context;
    if (is_dropped(world, trace, c)) {
        af_deed_concerns_end(world, who,
                             bond->subject || !trace->id ? bond->subject
                                                         : af_deed_id_find(world, trace->id)->actor,
                             trace);
        af_bond_remove(world, who, bond, trace);
        return;
    }
    const af_traits *traits = &af_character_find(world, who)->traits;
    const af_act *act = af_act_of(c->next, trace);
    if (repeats_differ(c, trace))
        follow_repeats(c, bond, trace);
    if (trace->lasts_by_gravity && pace_differs(c))
        follow_pace(c, trace, traits, world->header.now_ms);
    if (act)
        af_trace_follow_act(trace, act, &c->next->model.constants, traits, world->header.now_ms);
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

void af_retune_sorrows(af_world *world, const af_definition *old, const af_definition *next)
{
    if (old->model_fingerprint == next->model_fingerprint)
        return;
    AF_EACH_ID (who, &world->characters)
        if (af_sorrow(world, who, &(double){0}))
            af_sorrow_turns(world, who);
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
