#include "core/rules/memory/memory.h"

#include <assert.h>
#include <math.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/memory/opinion.h"
#include "core/world/deed_ids.h"

enum {
    /* Of one actor: forgotten ids that are kept apart even once they have faded, and at all; and
     * the older things of acts that the world does not define, whose names a game may make up. */
    FADED_IDS_MAX = 256,
    FAINT_MAX = AF_CAPACITY_MAX,
    UNDEFINED_MAX = AF_GOALS_MAX,
    REHEARSED_MAX = 4, /* Times as firmly. */
};

#define LESSON_SEVERITY_MAX 0.65 /* Months, and never the years of a grave deed. */

#define POOLED_HARMS "other harms"
#define POOLED_FAVOURS "other favours"

_Static_assert(AF_CAPACITY_MAX + FAINT_MAX + 2 * AF_ACTS_MAX + 2 * UNDEFINED_MAX < UINT16_MAX,
               "a bond counts its traces in 16 bits");

const af_act *af_act_of(const af_definition *definition, const af_trace *trace)
{
    if (trace->of_goal)
        return NULL;
    const af_act *act = af_catalog_get(&definition->acts, trace->act);
    return act ? act : af_happening_named(definition->happenings, trace->act);
}

/* The memory that a deed would repeat, or NULL. */
static af_trace *twin_of(const af_bond *bond, const af_trace *like)
{
    AF_EACH_TRACE (trace, bond)
        if (af_trace_is_alike(trace, like) && trace->is_wrong == like->is_wrong &&
            trace->state != AF_TRACE_OLDER && trace->is_inherited == like->is_inherited &&
            trace->is_own_lie == like->is_own_lie)
            return trace;
    return NULL;
}

double af_lesson_gravity(const af_act *act)
{
    if (act->is_pleasantry || (isnan(act->trust) && isnan(act->respect)))
        return 0;
    return af_gravity(fmin(fmaxf(fabsf(act->trust), fabsf(act->respect)), LESSON_SEVERITY_MAX));
}

void af_trace_follow_act(af_trace *trace, const af_act *act, const af_constants *constants,
                         const af_traits *traits, int64_t now_ms)
{
    double gravity = fmax(trace->gravity, af_lesson_gravity(act) * af_share(trace->intensity));
    if (act->lasts_ms > 0)
        af_trace_follow(trace, act->lasts_ms, now_ms);
    else if (!trace->lasts_by_gravity)
        af_trace_follow(trace, (float)af_lasts_ms(constants, traits, gravity, trace->evidence > 0),
                        now_ms);
    trace->lasts_by_gravity = act->lasts_ms == 0;
}

int64_t af_happened_ms(const af_world *world, const af_trace *trace)
{
    return trace->account ? af_account_of(world, trace)->happened_ms : trace->learnt_ms;
}

static size_t count_in(const af_bond *bond, af_trace_state state)
{
    size_t count = 0;
    AF_EACH_TRACE (trace, bond)
        count += trace->state == state;
    return count;
}

/* Of those in that state, of which there must be one, the first among the least firmly held. */
static af_trace *lightest(const af_bond *bond, af_trace_state state, int64_t now_ms)
{
    size_t least = 0;
    double least_heft = INFINITY;
    for (size_t i = 0; i < bond->count; i++) {
        double heft = af_trace_heft_if(&bond->traces[i], state, now_ms);
        least = heft < least_heft ? i : least;
        least_heft = AF_LESSER(heft, least_heft);
    }
    assert(bond->traces[least].state == state);
    return &bond->traces[least];
}

static af_trace *older_like(const af_bond *bond, const af_trace *like)
{
    /* A sum has no target, so one comparison passes over nearly all others. */
    AF_EACH_TRACE (trace, bond)
        if (af_trace_has_deed(trace, like->act, 0) && trace->state == AF_TRACE_OLDER &&
            af_trace_kind(trace) == af_trace_kind(like) &&
            trace->is_inherited == like->is_inherited && trace->is_own_lie == like->is_own_lie)
            return trace;
    return NULL;
}

/* Moves older things to a sum of all such harms, or of all such favours. */
static void pool(af_world *world, af_name who, af_bond *bond, af_trace *trace)
{
    int64_t now_ms = world->header.now_ms;
    af_trace_reweigh(trace, now_ms);
    af_trace flat = *trace;
    flat.of_goal = true;
    flat.act = af_name_intern(&world->names, flat.is_wrong ? POOLED_HARMS : POOLED_FAVOURS);
    af_bond_remove(world, who, bond, trace);
    af_trace *sum = older_like(bond, &flat);
    if (sum)
        af_trace_absorb(af_trace_edit(bond, sum), flat, af_constants_of(world), now_ms);
    else
        af_bond_add(world, who, bond, &flat, NULL);
    af_name_release(&world->names, flat.act);
}

/* Pools the faintest, if there are too many. */
static bool limit_undefined(af_world *world, af_name who, af_bond *bond)
{
    int64_t now_ms = world->header.now_ms;
    af_name harms = af_name_find(&world->names, POOLED_HARMS),
            favours = af_name_find(&world->names, POOLED_FAVOURS);
    af_trace *least = NULL;
    size_t count = 0;
    AF_EACH_TRACE (trace, bond) {
        if (trace->state != AF_TRACE_OLDER || trace->act == harms || trace->act == favours ||
            af_act_of(world->definition, trace))
            continue;
        if (!count++ ||
            fabs(af_trace_evidence(trace, now_ms)) < fabs(af_trace_evidence(least, now_ms)))
            least = trace;
    }
    if (count > UNDEFINED_MAX)
        pool(world, who, bond, least);
    return count > UNDEFINED_MAX;
}

/* Wrongs are summed at the longer half-life. Kindnesses meet at their mean by evidence, or being
 * forgotten would make small favours last as long as a great one. */
static void average_half_lives(af_trace *a, af_trace *b, int64_t now_ms)
{
    double of_a = af_trace_evidence(a, now_ms), of_b = af_trace_evidence(b, now_ms);
    if (of_a + of_b <= 0)
        return;
    float lasts_ms = af_coarse((a->lasts_ms * of_a + b->lasts_ms * of_b) / (of_a + of_b));
    af_trace_follow(a, lasts_ms, now_ms);
    af_trace_follow(b, lasts_ms, now_ms);
}

static void fold(af_world *world, af_name who, af_bond *bond, af_trace *trace)
{
    int64_t now_ms = world->header.now_ms;
    af_trace *older = older_like(bond, af_trace_edit(bond, trace));
    if (older) {
        af_trace_edit(bond, older);
        if (older->lasts_ms != trace->lasts_ms)
            average_half_lives(older, trace, now_ms);
        af_trace_absorb(older, *trace, af_constants_of(world), now_ms);
        af_trace_blur(older, af_constants_of(world), now_ms);
    } else if (!af_trace_may_go(trace, now_ms)) {
        af_trace_rewrite(world, who, trace, &(af_trace){.act = trace->act}, NULL);
        trace->state = AF_TRACE_OLDER;
        af_trace_blur(trace, af_constants_of(world), now_ms);
        /* Twice, so that a bond that was stored with too many shrinks. */
        if (bond->count > UNDEFINED_MAX && limit_undefined(world, who, bond))
            limit_undefined(world, who, bond);
        return;
    }
    af_bond_remove(world, who, bond, trace);
}

static void forget(af_world *world, af_name who, af_bond *bond, af_trace *trace)
{
    if (trace->id) {
        af_trace_rewrite(world, who, af_trace_edit(bond, trace), trace, NULL);
        trace->state = AF_TRACE_FAINT;
        size_t faint = count_in(bond, AF_TRACE_FAINT);
        trace = lightest(bond, AF_TRACE_FAINT, world->header.now_ms);
        if (faint <= FADED_IDS_MAX ||
            (faint <= FAINT_MAX && !af_trace_may_go(trace, world->header.now_ms)))
            return;
    }
    fold(world, who, bond, trace);
}

static size_t limit_for(const af_profile *profile, af_name subject)
{
    return subject ? profile->per_subject : profile->capacity;
}

static void trim_bond(af_world *world, af_name who, af_bond *bond, size_t limit)
{
    for (size_t count = count_in(bond, AF_TRACE_REMEMBERED); count > limit; count--)
        forget(world, who, bond, lightest(bond, AF_TRACE_REMEMBERED, world->header.now_ms));
}

static void trim_store(af_world *world, af_name who, size_t capacity)
{
    while (af_bonds_remembered(af_bonds_of(world, who)) > capacity) {
        AF_BOND_SCOPE(world);
        af_lightest least = af_bonds_lightest(world, who);
        af_bond *bond = af_bond_open_in_part(world, who, least.subject);
        forget(world, who, bond, lightest(bond, AF_TRACE_REMEMBERED, least.at_ms));
        af_bond_close(world, who, bond);
        world->job.budget -= 1 + (int64_t)capacity / 512;
    }
}

static void repeat(const af_self *self, af_trace *twin, const af_trace *trace,
                   const af_account *account)
{
    af_trace_absorb(twin, *trace, af_constants_of(self->world), self->now_ms);
    twin->intensity = trace->intensity;
    twin->felt = trace->felt;
    twin->felt_intensity = trace->felt_intensity;
    twin->accident &= trace->accident;
    twin->is_joint = trace->is_joint;
    twin->alleged &= trace->alleged;
    twin->excused = trace->excused;
    twin->discount = trace->discount;
    if (twin->account || account || twin->cause != trace->cause)
        af_trace_rewrite(self->world, self->name, twin, trace, account);
}

void af_remember(const af_self *self, af_name subject, const af_trace *trace,
                 const af_account *account)
{
    af_world *world = self->world;
    size_t limit = limit_for(self->profile, subject), capacity = self->profile->capacity;
    const af_bond *known = af_bond_find(world, self->name, subject);
    af_trace *twin = twin_of(known, trace);
    bool is_bond_full = known && known->remembered >= limit,
         is_mind_full = capacity && af_bonds_remembered(af_bonds_of(world, self->name)) >= capacity;
    af_lightest least = {.heft = -INFINITY};
    if (!twin && !is_bond_full && is_mind_full)
        least = af_bonds_lightest(world, self->name);

    af_bond *bond = af_bond_open_in_part(world, self->name, subject);
    if (twin) {
        repeat(self, af_trace_edit(bond, twin), trace, account);
        af_bond_close(world, self->name, bond);
        return;
    }
    af_trace *added = af_bond_add(world, self->name, bond, trace, account);
    if (is_bond_full)
        trim_bond(world, self->name, bond, limit);
    else if ((float)af_trace_heft(added, least.at_ms) < least.heft)
        forget(world, self->name, bond, added); /* It would be next, and this spares a packing. */
    af_bond_close(world, self->name, bond);
    trim_store(world, self->name, capacity);
}

void af_remember_faintly(const af_self *self, af_name subject, const af_trace *trace)
{
    af_trace memory = *trace;
    memory.state = AF_TRACE_REMEMBERED;
    af_bond *bond = af_bond_open(self->world, self->name, subject);
    forget(self->world, self->name, bond,
           af_bond_add(self->world, self->name, bond, &memory, NULL));
    af_bond_close(self->world, self->name, bond);
}

void af_memory_discard(af_world *world, af_name who, af_name subject, const af_trace *trace)
{
    af_bond *bond = af_bond_open(world, who, subject);
    af_bond_remove(world, who, bond, (af_trace *)trace);
    af_bond_close(world, who, bond);
}

void af_rehearse(af_world *world, af_name who, af_name subject, const af_trace *trace, double uses)
{
    double worth = fmax(fabsf(trace->evidence), (double)trace->felt_intensity / AF_FELT_SCALE / 2);
    double heft = af_log2(fmax(worth, 0.001) * AF_LESSER(uses, REHEARSED_MAX)) +
                  af_trace_halvings(trace, world->header.now_ms);
    af_bond *bond = af_bond_open(world, who, subject);
    ((af_trace *)trace)->heft = fmaxf(trace->heft, (float)heft);
    af_bond_close(world, who, bond);
}

size_t af_memory_excess(const af_world *world, af_name who, const af_profile *profile)
{
    AF_BOND_SCOPE(world);
    const af_profile *present = af_profile_of(world, af_character_find(world, who));
    size_t all = af_bonds_remembered(af_bonds_of(world, who)), kept = all;
    if (profile->per_subject < present->per_subject)
        AF_EACH_NEAR_BOND (bond, world, who)
            kept -=
                bond->remembered - AF_LESSER(bond->remembered, limit_for(profile, bond->subject));
    return all - AF_LESSER(kept, profile->capacity);
}

void af_memory_trim(af_world *world, af_name who)
{
    AF_BOND_SCOPE(world);
    const af_profile *profile = af_profile_of(world, af_character_find(world, who));
    AF_EACH_NEAR_BOND (near, world, who) {
        size_t limit = limit_for(profile, near->subject);
        if (near->remembered > limit) {
            af_bond *bond = af_bond_open(world, who, near->subject);
            trim_bond(world, who, bond, limit); /* A limit is 1 or more, so it stays near. */
            af_bond_close(world, who, bond);
        }
    }
    trim_store(world, who, profile->capacity);
    if (af_bonds_of(world, who))
        af_store_shrink(af_table_at(&world->bond_stores, who));
}

typedef struct {
    af_name id, about;
    size_t count;
} tally;

static void count_backstory(const af_backstory *story, void *context)
{
    tally *sought = context;
    sought->count +=
        sought->id ? story->id == sought->id : !sought->about || story->about == sought->about;
}

bool af_knows(const af_world *world, af_name who, af_name id)
{
    AF_BOND_SCOPE(world);
    const af_deed_id *deed = af_deed_id_find(world, id);
    for (size_t i = 0; deed && i < af_deed_subject_count(deed); i++) {
        const af_bond *bond = af_bond_find(world, who, af_deed_subject(deed, i));
        AF_EACH_TRACE (trace, bond)
            if (trace->id == id && trace->state == AF_TRACE_REMEMBERED)
                return true;
    }
    tally sought = {.id = id};
    af_backstory_visit(world, who, count_backstory, &sought);
    return sought.count;
}

size_t af_memory_count(const af_world *world, af_name who, af_name about)
{
    AF_BOND_SCOPE(world);
    tally sought = {.about = about};
    af_backstory_visit(world, who, count_backstory, &sought);
    const af_bond_store *store = af_bonds_of(world, who);
    if (!store || !about)
        return sought.count + af_bonds_remembered(store);
    AF_EACH_NEAR_BOND (bond, world, who)
        AF_EACH_TRACE (trace, bond)
            sought.count += trace->state == AF_TRACE_REMEMBERED &&
                            (bond->subject == about || trace->target == about);
    return sought.count;
}

typedef struct {
    const af_world *world;
    const af_revision *revision;
    af_ids subjects;
    size_t traces;
} survey;

static void survey_bond(const af_bond *bond, void *context)
{
    survey *s = context;
    size_t before = s->traces;
    AF_EACH_TRACE (trace, bond)
        s->traces += s->revision->selects(s->world, trace, s->revision->context);
    if (s->traces > before)
        AF_PUSH(&s->subjects) = bond->subject;
}

void af_revise_bond(af_world *world, af_name who, af_name subject, const af_revision *revision)
{
    AF_BOND_SCOPE(world);
    survey s = {world, revision, {0}, 0};
    survey_bond(af_bond_find(world, who, subject), &s);
    free(s.subjects.items);
    if (!s.traces)
        return;
    af_bond *bond = af_bond_open(world, who, subject);
    for (size_t i = bond->count; i-- > 0;)
        if (revision->selects(world, &bond->traces[i], revision->context))
            revision->revise(world, who, bond, &bond->traces[i], revision->context);
    af_bond_close(world, who, bond);
}

void af_revise_bonds(af_world *world, af_name who, const af_revision *revision)
{
    survey s = {world, revision, {0}, 0};
    af_bonds_visit(world, who, survey_bond, &s);
    AF_EACH (subject, &s.subjects)
        af_revise_bond(world, who, *subject, revision);
    free(s.subjects.items);
}

size_t af_revision_size(const af_world *world, af_name who, const af_revision *revision)
{
    survey s = {world, revision, {0}, 0};
    af_bonds_visit(world, who, survey_bond, &s);
    free(s.subjects.items);
    return s.traces;
}
