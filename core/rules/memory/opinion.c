#include "core/rules/memory/opinion.h"

#include "core/base/powers.h"
#include "core/rules/memory/allegiance.h"
#include "core/rules/memory/colour.h"
#include "core/rules/memory/stints.h"
#include "core/rules/memory/ties.h"
#include "core/rules/memory/truces.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"

static const af_attitudes *own_attitudes(const af_world *world, af_name who)
{
    return &af_profile_of(world, af_character_find(world, who))->attitudes;
}

/* A tie goes before what groups suggest, unless that is more of the same. */
static af_start start_by_tie(const af_world *world, af_name who, af_name of, af_start by_groups)
{
    const af_tie_kind *tie = af_tie(world, who, of);
    bool stands = tie && tie->opinion * (tie->opinion - by_groups.opinion) > 0;
    return stands ? (af_start){.opinion = tie->opinion, .tie = tie} : by_groups;
}

af_start af_opinion_start(const af_world *world, af_name who, af_name of)
{
    if (!of || of == AF_STRANGER)
        return (af_start){0};
    const float *written = af_ratings_find(&own_attitudes(world, who)->opinions, of);
    if (written)
        return (af_start){.opinion = *written};
    af_leaning leaning = af_leaning_of(world, who, of);
    af_start start = {leaning.opinion, leaning.own_group, leaning.their_group, NULL};
    return af_has_ties(world) ? start_by_tie(world, who, of, start) : start;
}

static bool tells(const af_attitudes *attitudes, af_name id)
{
    AF_EACH (story, &attitudes->backstory)
        if (story->id == id)
            return true;
    return false;
}

/* Before that group's turn, as one that this membership leads to. */
static bool is_told_earlier(const af_world *world, const af_membership *through,
                            const af_group *group, af_name id)
{
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, through->member) {
        const af_groups *storied = &af_group_of(world, membership->group)->storied;
        AF_EACH (earlier, storied) {
            if (membership == through && *earlier == group)
                return false;
            if (tells(&(*earlier)->attitudes, id))
                return true;
        }
    }
    return false;
}

void af_backstory_visit(const af_world *world, af_name who,
                        void (*visit)(const af_backstory *story, void *context), void *context)
{
    const af_attitudes *own = own_attitudes(world, who);
    AF_EACH (story, &own->backstory)
        visit(story, context);
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, who) {
        const af_groups *storied = &af_group_of(world, membership->group)->storied;
        AF_EACH (group, storied)
            AF_EACH (story, &(*group)->attitudes.backstory)
                if (!tells(own, story->id) &&
                    !is_told_earlier(world, membership, *group, story->id))
                    visit(story, context);
    }
}

bool af_backstory_is_about(const af_world *world, const af_backstory *story, af_name name)
{
    return name && name != AF_STRANGER &&
           (story->about == name || af_counts_among(world, story->about, name));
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
    const af_trace *ruling = af_bond_ruling(bond_with(world, who, of));
    if (ruling)
        return af_trace_ruled(ruling);
    weighing w = {world, of, .evidence = {0}};
    af_backstory_visit(world, who, weigh_backstory, &w);
    double start = af_opinion_start(world, who, of).opinion,
           told = w.evidence.in_favour + w.evidence.against;
    return told == 0 ? start : af_tanh(af_evidence_of(start) + told);
}

/* Without any, all its opinions start at 0, and it has no backstory. */
static bool may_have_preconceptions(const af_world *world, af_name who)
{
    const af_attitudes *own = own_attitudes(world, who);
    return own->opinions.ratings.count || own->backstory.count || af_has_ties(world) ||
           af_name_at(&world->names, who)->first_membership;
}

af_evidence af_opinion_evidence(const af_world *world, af_name who, af_name of)
{
    weighing w = {world, of, .evidence = {0}};
    const af_note *truce = af_truce_find(world, who, of);
    if (truce) {
        af_evidence_add(&w.evidence, af_evidence_of(truce->value));
        return w.evidence;
    }
    if (may_have_preconceptions(world, who)) {
        af_evidence_add(&w.evidence, af_evidence_of(af_opinion_start(world, who, of).opinion));
        af_backstory_visit(world, who, weigh_backstory, &w);
    }
    af_evidence_add_colour(&w.evidence, world, who, of);
    af_evidence_add_bond(&w.evidence, bond_with(world, who, of), af_constants_of(world),
                         world->header.now_ms);
    return w.evidence;
}

double af_opinion(const af_world *world, af_name who, af_name of)
{
    af_evidence evidence = af_opinion_evidence(world, who, of);
    return af_tanh(af_evidence_total(&evidence, af_constants_of(world)));
}

double af_opinion_scale(double evidence)
{
    return evidence == 0 ? 1 : af_tanh(evidence) / evidence;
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
    return af_tanh(sum);
}

double af_usefulness(const af_world *world, af_name who, af_name of)
{
    return faded_total(world, who, of, false);
}

double af_threat(const af_world *world, af_name who, af_name of)
{
    return faded_total(world, who, of, true);
}
