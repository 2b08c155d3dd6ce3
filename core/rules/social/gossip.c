#include "core/rules/social/gossip.h"

#include <math.h>

#include "core/base/noise.h"
#include "core/base/powers.h"
#include "core/rules/social/expose.h"
#include "core/rules/social/joint.h"
#include "core/rules/social/perceive.h"
#include "core/rules/social/tellers.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/deed_ids.h"
#include "core/world/groups.h"

#define FRESH_MS AF_DAY_MS
/* After so many idle turns, a teller's pauses double up to the longest. By then the chance that a
 * fellow has been left out is about e^-16. */
#define PATIENCE_TURNS 16
#define LONGEST_PAUSE_MS AF_HOUR_MS

/* In deeds considered. */
enum { WORK_PER_TURN = 8, WORK_PER_TELLING = 8, TRACES_PER_WORK = 8 };

typedef struct {
    af_world *world;
    af_name teller, listener;
    double trust;
    af_report report;
    af_account account;
    bool is_ordered; /* By the game, so the teller spares nobody. */
} conversation;

static conversation meet(af_world *world, af_name teller, af_name listener)
{
    AF_BOND_SCOPE(world);
    return (conversation){world, teller, listener, af_credence(world, listener, teller),
                          .report = {0}};
}

static bool can_be_told(const af_world *world, const af_trace *trace)
{
    const af_account *heard = af_account_of(world, trace);
    return trace->state == AF_TRACE_REMEMBERED &&
           (heard ? heard->hops : 0) < world->definition->hops;
}

/* Fills in the report as the listener would hear it. False if it would be no news. */
static bool prepare(conversation *c, af_name subject, const af_trace *trace)
{
    if (af_is_dead(c->world, c->teller) || !can_be_told(c->world, trace) ||
        !af_report_of(c->world, subject, trace, &c->report) || c->listener == c->teller ||
        c->listener == c->report.actor)
        return false;
    c->account = c->report.account ? *c->report.account : (af_account){trace->learnt_ms, 1, 0, {0}};
    c->account.belief *= (float)c->trust;
    c->account.tellers[c->account.hops++] = c->teller;
    c->report.account = &c->account;
    c->report.is_own_lie = false;
    return af_is_news(c->world, c->listener, &c->report) &&
           !(trace->is_joint && af_took_part(c->world, c->listener, &c->report));
}

/* Those whom it names in telling of a joint deed. */
static af_ids named_actors(const conversation *c, af_name subject, const af_trace *trace)
{
    af_ids actors = {0};
    af_joint_actors(c->world, c->teller, trace, &actors);
    size_t kept = 0;
    AF_EACH (actor, &actors)
        if (c->is_ordered || *actor == subject ||
            af_willingness(c->world, c->teller, *actor, trace) >= 0.5)
            actors.items[kept++] = *actor;
    actors.count = kept;
    return actors;
}

/* Tells what has been prepared. */
static void tell(conversation *c, af_name subject, const af_trace *trace)
{
    af_ids actors = trace->is_joint && subject ? named_actors(c, subject, trace) : (af_ids){0};
    c->report.actors = actors.count ? &actors : NULL;
    af_telling telling = {c->teller, c->listener, subject, c->account.belief, trace, actors};
    AF_FOLLOW_BEGIN(c->world, .telling = &telling);
    af_heed_exposure(c->world, c->listener, &c->report);
    af_perceive(c->world, c->listener, &c->report);
    af_follow_end(c->world, true);
    c->report.actors = NULL;
    AF_PUSH(&c->world->job.tellings) = telling;
}

static void pass_on(conversation *c, af_name subject, const af_trace *trace)
{
    if (prepare(c, subject, trace))
        tell(c, subject, trace);
}

static bool gather(af_world *world, const char *by, char *const *to, size_t count, af_name *teller,
                   af_error *error)
{
    if (!(*teller = af_cast_find(world, by, AF_CHARACTER, error)))
        return af_within(error, "by");
    if (!count)
        return af_fail_at(error, "to", AF_CODE_INVALID, "to is missing; name who is told");
    return af_cast_gather(world, "to", to, count, AF_MEMBER, &world->job.targets, error) &&
           af_afford_characters(world,
                                world->job.targets.count *
                                    (1 + af_bonds_remembered(af_bonds_of(world, *teller)) / 4));
}

bool af_tell(af_world *world, const AfTell *event, af_error *error)
{
    af_name id = af_deed_id_require(world, event->id, error), teller;
    if (!id)
        return af_within(error, "id");
    if (!gather(world, event->by, event->to, event->n_to, &teller, error))
        return false;
    const af_deed_id *deed = af_deed_id_find(world, id);
    AF_EACH (listener, &world->job.targets) {
        conversation c = meet(world, teller, *listener);
        c.is_ordered = true;
        for (size_t i = 0; i < af_deed_subject_count(deed); i++) {
            const af_bond *bond = af_bond_find(world, teller, af_deed_subject(deed, i));
            AF_EACH_TRACE (trace, bond)
                if (trace->id == id)
                    pass_on(&c, bond->subject, trace);
        }
    }
    return true;
}

/* The chance of its being brought up. Nobody spreads their own deeds, or what they have pardoned.
 */
static double news_value(const af_world *world, af_name teller, af_name subject,
                         const af_trace *trace)
{
    af_report report;
    return can_be_told(world, trace) && !trace->pardoned &&
                   af_report_of(world, subject, trace, &report) && report.actor != teller
               ? report.act->news
               : 0;
}

static void tell_best(conversation *c)
{
    const af_trace *best = NULL;
    af_name best_subject = 0;
    double most = -INFINITY;
    AF_EACH_NEAR_BOND (bond, c->world, c->teller) {
        AF_EACH_TRACE (trace, bond) {
            double worth = af_log2(news_value(c->world, c->teller, bond->subject, trace)) +
                           af_trace_heft(trace, c->world->header.now_ms);
            if (worth <= most || !prepare(c, bond->subject, trace))
                continue;
            worth += af_log2(af_willingness(c->world, c->teller, bond->subject, trace));
            if (worth > most) {
                best = trace;
                best_subject = bond->subject;
                most = worth;
            }
        }
    }
    if (best)
        pass_on(c, best_subject, best);
}

bool af_talk(af_world *world, const AfTalk *event, af_error *error)
{
    af_name teller;
    if (!gather(world, event->by, event->to, event->n_to, &teller, error))
        return false;
    bool talks = af_talkativeness(world, teller) > 0 && af_bonds_of(world, teller);
    for (size_t i = 0; talks && i < world->job.targets.count; i++) {
        conversation c = meet(world, teller, world->job.targets.items[i]);
        tell_best(&c);
    }
    return true;
}

void af_gossip_schedule(af_world *world, af_name who)
{
    if (af_timer_is_set(world, AF_TIMER_GOSSIP, who))
        return;
    int64_t idle_ms = af_timer_due(world, AF_TIMER_IDLE_GOSSIP, who);
    af_timer_set(world, AF_TIMER_GOSSIP, who,
                 AF_LESSER(idle_ms, world->header.now_ms + world->definition->gossip_ms));
    af_timer_set(world, AF_TIMER_IDLE_GOSSIP, who, AF_NEVER);
}

static void schedule_idle(af_world *world, af_name who, unsigned idle_turns)
{
    int64_t pause_ms = world->definition->gossip_ms;
    for (unsigned turn = PATIENCE_TURNS; turn <= idle_turns && pause_ms < LONGEST_PAUSE_MS; turn++)
        pause_ms = AF_LESSER(2 * pause_ms, LONGEST_PAUSE_MS);
    af_timer_set_counted(world, AF_TIMER_IDLE_GOSSIP, who, world->header.now_ms + pause_ms,
                         AF_LESSER(idle_turns, UINT16_MAX));
}

void af_gossip_stop(af_world *world, af_name who)
{
    af_timer_set(world, AF_TIMER_GOSSIP, who, AF_NEVER);
    af_timer_set(world, AF_TIMER_IDLE_GOSSIP, who, AF_NEVER);
}

static double chance(const af_world *world, af_name teller, uint64_t draw)
{
    return af_noise(world->definition->seed + draw * UINT64_C(0x9E3779B97F4A7C15),
                    af_text(world, teller), AF_NOISE_GOSSIP, (uint64_t)world->header.now_ms);
}

/* One of the others in its groups, or 0. */
static af_name pick_fellow(const af_world *world, af_name teller, uint64_t draw)
{
    size_t others = 0;
    AF_EACH_MEMBERSHIP (membership, world, teller)
        others += af_group_size(world, membership->group) - 1;
    size_t pick = (size_t)(chance(world, teller, draw) * (double)others);
    AF_EACH_MEMBERSHIP (membership, world, teller) {
        size_t size = af_group_size(world, membership->group) - 1;
        if (pick < size)
            return af_group_member(world, membership->group, pick + (pick >= membership->place));
        pick -= size;
    }
    return 0;
}

static const af_topics any_topic = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

static void add_topic(af_topics *topics, af_name subject)
{
    topics->bits[subject / 64 % AF_COUNT(topics->bits)] |= UINT64_C(1) << subject % 64;
}

static bool has_topic(const af_topics *topics, af_name subject)
{
    return topics->bits[subject / 64 % AF_COUNT(topics->bits)] >> subject % 64 & 1;
}

/* Good until it is next called. */
static af_topics *topics_of(af_world *world, af_name who)
{
    af_gossips *gossips = &world->job.gossips;
    uint32_t place = af_map_get(&gossips->places, who);
    if (!place) {
        AF_PUSH(&gossips->list) = any_topic;
        af_map_set(&gossips->places, who, place = gossips->list.count);
    }
    return &gossips->list.items[place - 1];
}

void af_gossip_rest(af_world *world)
{
    af_map_free(&world->job.gossips.places);
    free(world->job.gossips.list.items);
    world->job.gossips = (af_gossips){0};
}

/* The store may be NULL. */
static void fetch_bonds(const af_bond_store *store, const af_topics *topics)
{
    enum { USUAL_BYTES = 56 };
    for (size_t place = 0; store && place < store->near_count; place++) {
        if (has_topic(topics, store->subjects[place])) {
            af_prefetch(af_store_near(store)[place]);
            af_prefetch(af_store_near(store)[place] + USUAL_BYTES);
        }
    }
}

/* One teller's turn. Its conversation has no listener if it found none. */
typedef struct {
    conversation talk;
    af_topics topics; /* Those in which it has found fresh news. */
    uint64_t fresh, told;
    bool has_spoken;
} turn;

static void bring_up(turn *t, af_name subject, const af_trace *trace, double news)
{
    conversation *c = &t->talk;
    double draw = chance(c->world, c->teller, t->fresh);
    t->has_spoken |= draw < news;
    if (draw >= news || !prepare(c, subject, trace) ||
        draw >= news * af_willingness(c->world, c->teller, subject, trace))
        return;
    tell(c, subject, trace);
    t->told++;
    af_topics *heard = topics_of(c->world, c->listener);
    if (trace->is_joint || c->world->derived.note_counts[AF_NOTE_UNMASKED])
        *heard = any_topic; /* It may be remembered under other names. */
    add_topic(heard, subject);
}

/* Brings up each fresh deed by its chance. `topics` says where those may be. */
static void spread(turn *t, af_topics topics)
{
    af_world *world = t->talk.world;
    af_name teller = t->talk.teller;
    const af_bond_store *store = af_bonds_of(world, teller);
    if (!store || !world->definition->gossip_ms || af_is_dead(world, teller))
        return;
    double talks = af_talkativeness(world, teller);
    for (size_t place = 0; place < store->near_count; place++) {
        const af_bond *bond =
            has_topic(&topics, store->subjects[place]) ? af_bond_near(world, teller, place) : NULL;
        AF_EACH_TRACE (trace, bond) {
            double news = world->header.now_ms - trace->learnt_ms <= FRESH_MS
                              ? talks * news_value(world, teller, bond->subject, trace)
                              : 0;
            if (news <= 0)
                continue;
            t->fresh++;
            add_topic(&t->topics, bond->subject);
            if (t->talk.listener)
                bring_up(t, bond->subject, trace, news);
        }
    }
    world->job.budget -= (int64_t)t->fresh;
    af_memory_cap_spend(world, t->talk.listener ? t->fresh * AF_BYTES_PER_TOUCH : 0);
}

static af_name pick_listener(const af_world *world, af_name teller)
{
    enum { DRAWS_MAX = 16 }; /* So that the dead and the beasts do not use up its turns. */
    af_name listener = pick_fellow(world, teller, 0);
    for (uint64_t i = 1; i < DRAWS_MAX && listener && !af_hears_gossip(world, listener); i++)
        listener = pick_fellow(world, teller, -i);
    return af_character_find(world, listener) && af_hears_gossip(world, listener) ? listener : 0;
}

int64_t af_gossip(af_world *world, af_name teller, unsigned idle_turns)
{
    af_topics topics = *topics_of(world, teller);
    fetch_bonds(af_bonds_of(world, teller), &topics);
    af_name listener = pick_listener(world, teller);
    fetch_bonds(af_bonds_of(world, listener), &topics);
    turn t = {.talk = listener ? meet(world, teller, listener)
                               : (conversation){.world = world, .teller = teller}};
    spread(&t, topics);
    *topics_of(world, teller) = t.topics;
    if (t.fresh && (t.told || world->definition->gossip_ms >= LONGEST_PAUSE_MS))
        af_gossip_schedule(world, teller);
    else if (t.fresh)
        schedule_idle(world, teller, idle_turns + (t.has_spoken || !listener));
    return WORK_PER_TURN +
           (int64_t)(t.fresh + t.told * WORK_PER_TELLING +
                     af_bonds_remembered(af_bonds_of(world, teller)) / TRACES_PER_WORK);
}

void af_gossip_put_off(af_world *world, const af_timer *due, int64_t past_ms)
{
    int64_t every_ms = world->definition->gossip_ms;
    if (every_ms) /* It keeps its place within the period, so that not all talk at once. */
        af_timer_set_counted(world, due->kind, due->subject,
                             past_ms + every_ms - (past_ms - due->due_ms) % every_ms, due->count);
}

void af_gossip_resume(af_world *world, af_name who)
{
    AF_BOND_SCOPE(world);
    turn t = {.talk = {.world = world, .teller = who}};
    spread(&t, any_topic);
    if (t.fresh)
        af_gossip_schedule(world, who);
}
