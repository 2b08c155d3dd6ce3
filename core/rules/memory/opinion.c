#include "core/rules/memory/opinion.h"

#include <math.h>

#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"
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

/* Of all that groups suggest, so that joining one more never weakens a stronger tie. */
typedef struct {
    const af_world *world;
    const af_attitudes *own;
    af_start liking, dislike;
} strongest;

static bool suggest(strongest *s, const af_attitudes *attitudes, af_name own_group, af_name of,
                    af_name their_group)
{
    const float *opinion = af_ratings_find(&attitudes->opinions, their_group ? their_group : of);
    af_start *side = opinion && *opinion > 0 ? &s->liking : &s->dislike;
    if (opinion && fabsf(*opinion) > fabs(side->opinion))
        *side = (af_start){*opinion, own_group, their_group, NULL};
    return opinion;
}

/* What the character itself thinks of a group goes before what its own groups do. */
static void suggest_by_group(strongest *s, const af_attitudes *attitudes, af_name own_group,
                             af_name their_group)
{
    if (!own_group || !af_ratings_find(&s->own->opinions, their_group))
        suggest(s, attitudes, own_group, 0, their_group);
}

static void suggest_by_groups(strongest *s, const af_attitudes *attitudes, af_name own_group,
                              af_name of)
{
    AF_EACH_MEMBERSHIP (theirs, s->world, of)
        suggest_by_group(s, attitudes, own_group, theirs->group);
    if (!s->world->derived.note_counts[AF_NOTE_FORMER])
        return;
    const af_notes *notes = af_notes_of(s->world, of);
    AF_EACH (note, notes)
        if (note->kind == AF_NOTE_FORMER)
            suggest_by_group(s, attitudes, own_group, note->names[0]);
}

/* A tie goes before what groups suggest, unless that is more of the same. */
static af_start start_by_tie(const af_world *world, af_name who, af_name of, af_start by_groups)
{
    const af_tie_kind *tie = af_tie(world, who, of);
    bool stands = tie && tie->opinion * (tie->opinion - by_groups.opinion) > 0 &&
                  !af_ratings_find(&own_attitudes(world, who)->opinions, of);
    return stands ? (af_start){.opinion = tie->opinion, .tie = tie} : by_groups;
}

af_start af_opinion_start(const af_world *world, af_name who, af_name of)
{
    strongest s = {world, own_attitudes(world, who), .liking = {0}};
    if (of && of != AF_STRANGER && !suggest(&s, s.own, 0, of, 0)) {
        suggest_by_groups(&s, s.own, 0, of);
        AF_EACH_MEMBERSHIP (own, world, who) {
            const af_attitudes *shared = group_attitudes(world, own->group);
            if (shared->opinions.ratings.count && !suggest(&s, shared, own->group, of, 0))
                suggest_by_groups(&s, shared, own->group, of);
        }
    }
    af_start start = s.liking.opinion > -s.dislike.opinion ? s.liking : s.dislike;
    start.opinion = s.liking.opinion + s.dislike.opinion;
    return af_has_ties(world) ? start_by_tie(world, who, of, start) : start;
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
    af_evidence evidence;
} weighing;

static void weigh_backstory(const af_backstory *story, void *context)
{
    weighing *w = context;
    if (af_backstory_is_about(w->world, story, w->of))
        af_evidence_add(&w->evidence, af_evidence_of(story->opinion));
}

static const af_bond *bond_with(const af_world *world, af_name who, af_name of)
{
    return of ? af_bond_find(world, who, of) : NULL;
}

double af_opinion_written(const af_world *world, af_name who, af_name of)
{
    const af_bond *bond = bond_with(world, who, of);
    AF_EACH_TRACE (trace, bond)
        if (trace->is_ruling)
            return af_trace_ruled(trace);
    weighing w = {world, of, .evidence = {0}};
    af_backstory_visit(world, who, weigh_backstory, &w);
    double start = af_opinion_start(world, who, of).opinion,
           told = w.evidence.in_favour + w.evidence.against;
    return told == 0 ? start : tanh(af_evidence_of(start) + told);
}

af_evidence af_opinion_evidence(const af_world *world, af_name who, af_name of)
{
    weighing w = {world, of, .evidence = {0}};
    const af_note *truce = af_truce_find(world, who, of);
    if (truce) {
        af_evidence_add(&w.evidence, af_evidence_of(truce->value));
        return w.evidence;
    }
    af_evidence_add(&w.evidence, af_evidence_of(af_opinion_start(world, who, of).opinion));
    af_backstory_visit(world, who, weigh_backstory, &w);
    af_evidence_add_bond(&w.evidence, bond_with(world, who, of), af_constants_of(world),
                         world->header.now_ms);
    return w.evidence;
}

double af_opinion(const af_world *world, af_name who, af_name of)
{
    af_evidence evidence = af_opinion_evidence(world, who, of);
    return tanh(af_evidence_total(&evidence, af_constants_of(world)));
}

double af_opinion_scale(double evidence)
{
    return evidence == 0 ? 1 : tanh(evidence) / evidence;
}

double af_opinion_because(const af_world *world, af_name who, af_name of, af_name act)
{
    if (af_truce_find(world, who, of))
        return 0;
    const af_constants *constants = af_constants_of(world);
    const af_bond *bond = bond_with(world, who, of);
    af_evidence all = af_opinion_evidence(world, who, of);
    double sum =
        all.gravest && all.gravest->act == act ? -af_evidence_withheld(&all, constants) : 0;
    AF_EACH_TRACE (trace, bond)
        sum += trace->act == act ? af_trace_evidence(trace, world->header.now_ms) : 0;
    return sum * af_opinion_scale(af_evidence_total(&all, constants));
}

static double faded_total(const af_world *world, af_name who, af_name of, bool of_threat)
{
    const af_bond *bond = bond_with(world, who, of);
    double sum = 0;
    AF_EACH_TRACE (trace, bond)
        sum += (of_threat ? trace->threat : trace->stake) *
               af_trace_fading(trace, world->header.now_ms);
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
