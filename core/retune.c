#include "core/retune.h"

#include "core/memory.h"

typedef struct {
    const af_definition *old, *next;
} change;

bool af_acts_differ(const af_definition *old, const af_definition *next)
{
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
    return !af_catalog_get(&c->next->acts, trace->act) && af_catalog_get(&c->old->acts, trace->act);
}

static bool is_outdated(const af_world *world, const af_trace *trace, const void *context)
{
    const af_act *act = af_catalog_get(&((const change *)context)->next->acts, trace->act);
    return act ? act->lasts_ms != trace->lasts_ms || act->repeats != trace->repeats
               : is_dropped(world, trace, context);
}

static void update(af_world *world, af_name who, af_bond *bond, af_trace *trace,
                   const void *context)
{
    const af_act *act = af_catalog_get(&((const change *)context)->next->acts, trace->act);
    if (act)
        af_trace_follow(trace, act->lasts_ms, act->repeats, world->header.now_ms);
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
    af_revise_mind(world, who, &(af_revision){is_outdated, update, &(change){old, next}});
}
