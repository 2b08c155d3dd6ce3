#include "core/rules/memory/colour.h"

#include <math.h>

#include "core/base/powers.h"
#include "core/rules/memory/allegiance.h"
#include "core/rules/memory/stints.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"
#include "core/world/world.h"

enum { CHANNELS_MAX = 16, SMALL_GROUP = 8 };

/* A way by which deeds reach a name: a group, and the time that the name has been in it. */
typedef struct {
    af_name group;
    double share;
    int64_t from_ms, until_ms;
} channel;

typedef struct {
    const af_world *world;
    af_name who, of;
    bool by_groups; /* Something may have been done in the name of one of its groups. */
    size_t count;
    channel channels[CHANNELS_MAX];
    double limit;
    int64_t ruled_ms; /* An opinion that the game has set leaves out what was learnt before. */
} reading;

bool af_colours_others(const af_world *world, const af_act *act, af_name actor, bool is_learnt_late)
{
    if (!actor || act->is_pleasantry || !world->definition->groups.entries.count)
        return false;
    AF_EACH_STINT (stint, world, actor)
        if (af_stint_lasts(&stint) || is_learnt_late)
            return true;
    return af_is_group(world, actor);
}

/* When there are too many, present groups have come first, and the weakest gives way. */
static void add_channel(reading *r, channel new)
{
    if (r->count < CHANNELS_MAX) {
        r->channels[r->count++] = new;
        return;
    }
    channel *weakest = r->channels;
    for (channel *at = r->channels; at < r->channels + r->count; at++)
        weakest = at->share < weakest->share ? at : weakest;
    if (weakest->share < new.share)
        *weakest = new;
}

static void open_channels(reading *r)
{
    const af_world *world = r->world;
    const af_constants *k = af_constants_of(world);
    const af_group *itself = af_is_group(world, r->of) ? af_group_of(world, r->of) : NULL;
    r->limit = k->colour_limit * (itself ? 1 : k->member_share);
    if (itself && itself->shared_blame > 0 && !af_is_member(world, r->of, r->who))
        add_channel(r, (channel){r->of, itself->shared_blame, INT64_MIN, AF_NEVER});
    AF_EACH_STINT (stint, world, r->of) {
        r->by_groups |=
            world->definition->group_tree.nests || af_acquaintance_count(world, stint.group);
        af_blamed blamed = af_blamed_with(world, r->who, stint.group);
        for (size_t i = 0; i < AF_BLAMED_MAX && blamed.groups[i]; i++)
            add_channel(
                r, (channel){blamed.groups[i],
                             k->member_share * af_group_of(world, blamed.groups[i])->shared_blame,
                             stint.from_ms, stint.until_ms});
    }
}

/* The share of a trace that counts. The doer answers to the group for his time in it. The other
 * shares blame for all that was done until he left, and credit only since he joined and while he
 * stays. A wrong that was repeated counts in full, so that one more never lessens it. */
static double share_counted(const af_world *world, const af_trace *trace, const af_stint *doer,
                            const channel *way)
{
    const af_account *account = af_account_of(world, trace);
    int64_t last_ms = account ? account->happened_ms : trace->learnt_ms,
            first_ms = last_ms - (int64_t)AF_LESSER(trace->span_ms, (float)AF_TIME_MS_MAX);
    if (last_ms < doer->from_ms || first_ms > doer->until_ms || first_ms >= way->until_ms)
        return 0;
    if (trace->is_wrong)
        return 1;
    int64_t from_ms = AF_GREATER(first_ms, AF_GREATER(doer->from_ms, way->from_ms)),
            until_ms = AF_LESSER(last_ms, doer->until_ms);
    if (way->until_ms != AF_NEVER || until_ms < from_ms)
        return 0;
    return (double)(until_ms - from_ms + 1) / (double)(last_ms - first_ms + 1);
}

/* A grave wrong holds back the doer's goodwill here as it does in the opinion of him. */
static double evidence_by(const reading *r, const af_bond *bond, const af_stint *doer,
                          const channel *way)
{
    const af_world *world = r->world;
    const af_constants *k = af_constants_of(world);
    af_evidence sum = {0};
    AF_EACH_TRACE (trace, bond) {
        double share = trace->as_member && trace->learnt_ms >= r->ruled_ms
                           ? share_counted(world, trace, doer, way)
                           : 0;
        if (share == 0)
            continue;
        af_evidence_add(&sum, share * af_trace_evidence(trace, world->header.now_ms));
        if (trace->gravity > sum.hold)
            sum.hold = fmax(sum.hold, af_trace_hold(trace, k, world->header.now_ms));
    }
    return way->share * AF_DOER_LIMIT * af_tanh(af_evidence_total(&sum, k) / AF_DOER_LIMIT);
}

static void try_way(const reading *r, af_colour *best, size_t place, const af_stint *doer,
                    const channel *way)
{
    const af_bond *bond = af_bond_near(r->world, r->who, place);
    double evidence = evidence_by(r, bond, doer, way);
    if (fabs(evidence) > fabs(best->evidence))
        *best = (af_colour){bond, way->group, evidence};
}

/* Each doer counts once, by the way that carries the most. */
static af_colour colour_by(const reading *r, const af_bond_store *store, size_t place)
{
    const af_world *world = r->world;
    af_colour best = {0};
    af_name doer = store->subjects[place];
    if (!doer || doer == r->of || doer == r->who)
        return best;
    if (r->by_groups && af_is_group(world, doer))
        AF_EACH_STINT (stint, world, r->of)
            if (af_lies_in(world, stint.group, doer))
                try_way(r, &best, place, &(af_stint){.from_ms = INT64_MIN, .until_ms = AF_NEVER},
                        &(channel){doer, af_constants_of(world)->member_share, stint.from_ms,
                                   stint.until_ms});
    if (r->count)
        AF_EACH_STINT (stint, world, doer)
            for (const channel *way = r->channels; way < r->channels + r->count; way++)
                if (af_lies_in(world, stint.group, way->group))
                    try_way(r, &best, place, &stint, way);
    return best;
}

/* A household whose members have done nothing spares a look at every doer. */
static bool may_carry(const af_world *world, const channel *way)
{
    size_t size = af_group_size(world, way->group);
    bool may =
        size > SMALL_GROUP || af_stints_are_noted(world) || world->definition->group_tree.nests;
    for (size_t i = 0; !may && i < size; i++)
        may = af_acquaintance_count(world, af_group_member(world, way->group, i));
    return may;
}

/* The bonds to look through, or NULL if none can matter. */
static const af_bond_store *begin(reading *r, const af_world *world, af_name who, af_name of)
{
    const af_bond_store *store =
        world->definition->groups.entries.count ? af_bonds_of(world, who) : NULL;
    if (!store || !of || of == AF_STRANGER || of == who)
        return NULL;
    r->world = world; /* The channels need no zeroes. */
    r->who = who;
    r->of = of;
    r->by_groups = false;
    r->count = 0;
    open_channels(r);
    bool may_matter = r->by_groups;
    for (size_t i = 0; !may_matter && i < r->count; i++)
        may_matter = store->near_count <= SMALL_GROUP || may_carry(world, &r->channels[i]);
    if (!may_matter || r->limit <= 0)
        return NULL;
    const af_trace *ruling = af_bond_ruling(af_bond_find(world, who, of));
    r->ruled_ms = ruling ? ruling->learnt_ms : INT64_MIN;
    return store;
}

static af_evidence unbounded(const reading *r, const af_bond_store *bonds)
{
    af_evidence sum = {0};
    for (size_t i = 0; i < bonds->near_count; i++)
        if (bonds->subjects[i])
            af_prefetch(af_name_at(&r->world->names, bonds->subjects[i]));
    for (size_t i = 0; i < bonds->near_count; i++)
        if (bonds->subjects[i] && af_may_have_stints(r->world, bonds->subjects[i]))
            af_evidence_add(&sum, colour_by(r, bonds, i).evidence);
    return sum;
}

static double bounded(const reading *r, double evidence)
{
    return evidence == 0 ? 0 : r->limit * af_tanh(evidence / r->limit);
}

void af_evidence_add_colour(af_evidence *sum, const af_world *world, af_name who, af_name of)
{
    reading r;
    const af_bond_store *bonds = begin(&r, world, who, of);
    if (!bonds)
        return;
    af_evidence all = unbounded(&r, bonds);
    sum->in_favour += bounded(&r, all.in_favour);
    sum->against += bounded(&r, all.against);
}

void af_colour_visit(const af_world *world, af_name who, af_name of, af_colour_visitor *visit,
                     void *context)
{
    reading r;
    const af_bond_store *bonds = begin(&r, world, who, of);
    if (!bonds)
        return;
    af_evidence all = unbounded(&r, bonds);
    for (size_t i = 0; i < bonds->near_count; i++) {
        af_colour colour = colour_by(&r, bonds, i);
        if (colour.evidence == 0)
            continue;
        double side = colour.evidence > 0 ? all.in_favour : all.against;
        colour.evidence *= bounded(&r, side) / side;
        visit(&colour, context);
    }
}

void af_groups_coloured(const af_world *world, af_name who, const af_bond *bond, af_ids *groups)
{
    if (!bond || !bond->subject || bond->subject == who)
        return;
    if (af_is_group(world, bond->subject))
        AF_PUSH(groups) = bond->subject;
    AF_EACH_STINT (stint, world, bond->subject) {
        af_blamed blamed = af_blamed_with(world, who, stint.group);
        for (size_t i = 0; i < AF_BLAMED_MAX && blamed.groups[i]; i++)
            AF_PUSH(groups) = blamed.groups[i];
    }
}
