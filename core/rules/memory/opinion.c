#include "core/rules/memory/opinion.h"

#include <math.h>

#include "core/world/bonds.h"
#include "core/world/former_members.h"
#include "core/world/groups.h"

static const af_attitudes *own_attitudes(const af_world *world, af_name who)
{
    return &af_profile_of(world, af_character_find(world, who))->attitudes;
}

static const af_attitudes *group_attitudes(const af_world *world, af_name group)
{
    return &((af_group *)af_catalog_get(&world->definition->groups, group))->attitudes;
}

typedef struct {
    af_start start;
    unsigned count;
} mean;

static void consult(mean *m, const af_attitudes *attitudes, af_name own_group, af_name of,
                    af_name their_group)
{
    const float *opinion = af_ratings_find(&attitudes->opinions, their_group ? their_group : of);
    if (opinion && !m->count++)
        m->start = (af_start){*opinion, own_group, their_group};
    else if (opinion)
        m->start.opinion += *opinion;
}

static void consult_groups(mean *m, const af_world *world, const af_attitudes *attitudes,
                           af_name own_group, af_name of)
{
    AF_EACH_MEMBERSHIP (theirs, world, of)
        consult(m, attitudes, own_group, of, theirs->group);
    if (!world->derived.note_counts[AF_NOTE_FORMER])
        return;
    const af_notes *notes = af_notes_of(world, of);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_FORMER)
            consult(m, attitudes, own_group, of, note->membership.group);
}

af_start af_opinion_start(const af_world *world, af_name who, af_name of)
{
    mean m = {0};
    if (!of || of == AF_STRANGER)
        return m.start;
    consult(&m, own_attitudes(world, who), 0, of, 0);
    if (!m.count)
        consult_groups(&m, world, own_attitudes(world, who), 0, of);
    for (int by_group = 0; by_group < 2 && !m.count; by_group++) {
        AF_EACH_MEMBERSHIP (own, world, who) {
            if (by_group)
                consult_groups(&m, world, group_attitudes(world, own->group), own->group, of);
            else
                consult(&m, group_attitudes(world, own->group), own->group, of, 0);
        }
    }
    m.start.opinion /= AF_GREATER(m.count, 1);
    return m.start;
}

static bool tells(const af_attitudes *attitudes, af_name id)
{
    AF_EACH (story, &attitudes->backstory)
        if (story->id == id)
            return true;
    return false;
}

static bool is_told_earlier(const af_world *world, af_name who, af_name group, af_name id)
{
    AF_EACH_MEMBERSHIP (membership, world, who) {
        if (membership->group == group)
            break;
        if (tells(group_attitudes(world, membership->group), id))
            return true;
    }
    return tells(own_attitudes(world, who), id);
}

void af_backstory_visit(const af_world *world, af_name who,
                        void (*visit)(const af_backstory *story, void *context), void *context)
{
    AF_EACH (story, &own_attitudes(world, who)->backstory)
        visit(story, context);
    AF_EACH_MEMBERSHIP (membership, world, who) {
        const af_attitudes *attitudes = group_attitudes(world, membership->group);
        AF_EACH (story, &attitudes->backstory)
            if (!is_told_earlier(world, who, membership->group, story->id))
                visit(story, context);
    }
}

bool af_backstory_is_about(const af_world *world, const af_backstory *story, af_name name)
{
    return name && name != AF_STRANGER &&
           (story->about == name || af_is_member(world, story->about, name) ||
            af_was_member(world, story->about, name));
}

typedef struct {
    const af_world *world;
    af_name of;
    double evidence;
} weighing;

static void weigh_backstory(const af_backstory *story, void *context)
{
    weighing *w = context;
    if (af_backstory_is_about(w->world, story, w->of))
        w->evidence += af_evidence_of(story->opinion);
}

static const af_bond *bond_with(const af_world *world, af_name who, af_name of)
{
    return of ? af_bond_find(world, who, of) : NULL;
}

double af_opinion_evidence(const af_world *world, af_name who, af_name of)
{
    weighing w = {world, of, af_evidence_of(af_opinion_start(world, who, of).opinion)};
    af_backstory_visit(world, who, weigh_backstory, &w);
    return w.evidence + af_bond_evidence(bond_with(world, who, of), world->header.now_ms, NULL);
}

double af_opinion(const af_world *world, af_name who, af_name of)
{
    return tanh(af_opinion_evidence(world, who, of));
}

double af_opinion_scale(double evidence)
{
    return evidence == 0 ? 1 : tanh(evidence) / evidence;
}

double af_opinion_because(const af_world *world, af_name who, af_name of, af_name act)
{
    const af_bond *bond = bond_with(world, who, of);
    if (!bond)
        return 0;
    double *parts = af_alloc(bond->count * sizeof *parts), sum = 0;
    af_bond_evidence(bond, world->header.now_ms, parts);
    for (size_t i = 0; i < bond->count; i++)
        sum += bond->traces[i].act == act ? parts[i] : 0;
    free(parts);
    return sum * af_opinion_scale(af_opinion_evidence(world, who, of));
}

static double faded_total(const af_world *world, af_name who, af_name of, bool of_harm)
{
    const af_bond *bond = bond_with(world, who, of);
    double sum = 0;
    AF_EACH_TRACE (trace, bond)
        sum +=
            (of_harm ? trace->harm : trace->stake) * af_trace_fading(trace, world->header.now_ms);
    return tanh(sum);
}

double af_usefulness(const af_world *world, af_name who, af_name of)
{
    return faded_total(world, who, of, false);
}

double af_threat(const af_world *world, af_name who, af_name of)
{
    return faded_total(world, who, of, true);
}
