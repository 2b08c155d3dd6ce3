#include "core/read/describe/history.h"

#include <math.h>

#include "core/base/powers.h"
#include "core/model/gravity.h"
#include "core/rules/memory/attachment.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/ties.h"

/* These figures are our own. */
#define ROUTINE_EFFECT_MAX 0.5f
#define HEARD_SHARE 0.8
#define CLOSE 0.4f      /* Of a tie's attachment. */
#define GOOD_REASON 0.1 /* Of evidence. */
enum { ROUTINE_FROM = 3 };

/* A character keeps no evidence about itself or about a death by nobody, so the size of the act and
 * whom it touched count too. */
static double weight_of(const af_world *world, af_name who, af_name actor, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    int64_t now_ms = world->header.now_ms;
    double closeness =
        actor == who || trace->target == who ? 1 : af_attachment(world, who, trace->target);
    double size = act ? fabsf(act->effect) * (0.4 + 0.6 * closeness) : af_severity(trace->gravity);
    double weight = 0.6 * size * af_trace_fading(trace, now_ms) +
                    0.4 * fabs(af_tanh(af_trace_evidence(trace, now_ms)));
    return weight * (trace->account ? HEARD_SHARE : 1) * (trace->pardoned ? 0.5 : 1);
}

static bool makes_amends(const af_world *world, const af_trace *trace)
{
    const af_act *act = trace->is_wrong ? NULL : af_act_of(world->definition, trace);
    return af_act_makes_amends(act);
}

/* Those of one instant stay in the order in which they were remembered. */
static int oldest_first(const void *left, const void *right)
{
    const af_recalled *a = left, *b = right;
    return a->happened_ms != b->happened_ms ? AF_ORDER(a->happened_ms, b->happened_ms)
                                            : AF_ORDER(a->place, b->place);
}

static bool answers(const af_world *world, af_name who, const af_recalled *amends,
                    const af_recalled *wrong)
{
    const af_act *act = af_act_of(world->definition, amends->trace),
                 *harm = af_act_of(world->definition, wrong->trace);
    af_name to = amends->trace->target;
    if (wrong->actor != amends->actor || !(wrong->trace->is_wrong || (harm && harm->effect < 0)))
        return false;
    return act->apology ? to == wrong->trace->target || (to == who && wrong->trace->is_wrong)
                        : to == wrong->trace->target && af_act_undoes(act, wrong->trace->act);
}

/* Amends go with the latest wrong that they answer. */
static bool join_wrong(af_history *history, const af_world *world, af_name who,
                       const af_recalled *deed)
{
    for (size_t i = makes_amends(world, deed->trace) ? history->count : 0; i-- > 0;) {
        af_episode *wrong = &history->items[i];
        if (wrong->amends_count < AF_AMENDS_TOLD && answers(world, who, deed, &wrong->deed)) {
            wrong->amends[wrong->amends_count++] = *deed;
            return true;
        }
    }
    return false;
}

static bool may_be_routine(const af_world *world, const af_trace *trace)
{
    const af_act *act = af_act_of(world->definition, trace);
    return act && !trace->is_wrong && !act->breaks && !act->apology && act->effect >= 0 &&
           act->effect <= ROUTINE_EFFECT_MAX;
}

static bool is_same_habit(const af_recalled *a, const af_recalled *b)
{
    return a->actor == b->actor && a->trace->act == b->trace->act &&
           a->trace->target == b->trace->target && !a->trace->account == !b->trace->account;
}

/* Leaves the latest of each routine to stand for it all. */
static void sum_routine(af_history *history, const af_world *world)
{
    af_episode *all = history->items;
    for (size_t i = history->count; i-- > 0;) {
        if (!all[i].count || !may_be_routine(world, all[i].deed.trace))
            continue;
        uint32_t count = 0;
        for (size_t j = 0; j <= i; j++)
            count += is_same_habit(&all[i].deed, &all[j].deed) ? all[j].count : 0;
        all[i].is_routine = count >= ROUTINE_FROM;
        for (size_t j = 0; all[i].is_routine && j <= i; j++)
            if (is_same_habit(&all[i].deed, &all[j].deed))
                all[j].count = j == i ? count : 0;
    }
    size_t kept = 0;
    AF_EACH (episode, history)
        if (episode->count)
            all[kept++] = *episode;
    history->count = kept;
}

typedef AF_ARRAY(af_recalled) deeds;

/* `first` is the place of its first deed. */
static void list_deeds(deeds *list, const af_world *world, af_name who, const af_bond *bond,
                       size_t first)
{
    AF_EACH_TRACE (trace, bond) {
        if (trace->state != AF_TRACE_REMEMBERED || trace->is_ruling || trace->is_own_lie)
            continue;
        const af_act *act = af_act_of(world->definition, trace);
        af_recalled deed = {bond->subject,
                            trace,
                            af_happened_ms(world, trace),
                            first + list->count,
                            weight_of(world, who, bond->subject, trace),
                            act && act->apology};
        AF_PUSH(list) = deed;
    }
    AF_SORT(list, oldest_first);
}

static int oldest_episode_first(const void *a, const void *b)
{
    return oldest_first(&((const af_episode *)a)->deed, &((const af_episode *)b)->deed);
}

/* Only one actor's deeds are joined or summed, so no deed is compared with those of another. */
af_history af_history_of(const af_world *world, af_name who)
{
    af_history history = {0}, of_one = {0};
    deeds list = {0};
    size_t listed = 0;
    AF_EACH_NEAR_BOND (bond, world, who) {
        listed += list.count;
        list.count = of_one.count = 0;
        list_deeds(&list, world, who, bond, listed);
        AF_EACH (deed, &list)
            if (!join_wrong(&of_one, world, who, deed))
                AF_PUSH(&of_one) = (af_episode){*deed, .count = deed->trace->count};
        sum_routine(&of_one, world);
        AF_EACH (episode, &of_one)
            AF_PUSH(&history) = *episode;
    }
    free(list.items);
    free(of_one.items);
    AF_SORT(&history, oldest_episode_first);
    return history;
}

bool af_episode_concerns(const af_episode *episode, af_name of)
{
    return episode->deed.actor == of || episode->deed.trace->target == of;
}

bool af_episodes_are_one(const af_episode *a, const af_episode *b)
{
    return a == b || (a->deed.trace->is_joint && b->deed.trace->is_joint &&
                      a->deed.happened_ms == b->deed.happened_ms &&
                      af_trace_is_alike(a->deed.trace, b->deed.trace));
}

const af_episode *af_history_reason(const af_history *history, const af_world *world, af_name who,
                                    af_name of, int sign)
{
    const af_episode *best = NULL;
    /* Nobody loves a child for a trifle, or for a harm to an enemy. */
    const af_tie_kind *tie = af_tie(world, who, of);
    bool needs_no_reason = tie && sign > 0 && tie->attachment >= CLOSE;
    double most = needs_no_reason ? GOOD_REASON : 0;
    AF_EACH (episode, history) {
        const af_trace *trace = episode->deed.trace;
        double evidence = sign * af_trace_evidence(trace, world->header.now_ms);
        /* One deed that it saw is a better reason than many small ones, or than a tale. */
        double worth = evidence * (episode->is_routine || trace->account ? 0.6 : 1);
        const af_act *act = af_act_of(world->definition, trace);
        if (needs_no_reason && act && act->effect < 0)
            continue;
        if (episode->deed.actor == of && worth > 0 && worth >= most) {
            best = episode;
            most = worth;
        }
    }
    return best;
}

const af_episode *af_history_weightiest(const af_history *history, af_name of)
{
    const af_episode *best = NULL;
    AF_EACH (episode, history)
        if (af_episode_concerns(episode, of) &&
            (!best || episode->deed.weight >= best->deed.weight))
            best = episode;
    return best;
}

const af_episode *af_history_latest_wrong(const af_history *history, af_name of)
{
    const af_episode *found = NULL;
    AF_EACH (episode, history)
        if (episode->deed.actor == of && episode->deed.trace->is_wrong &&
            !episode->deed.trace->pardoned)
            found = episode;
    return found;
}

/* One who knows of a killing and has also seen the body tells of the killing. */
const af_episode *af_history_death(const af_history *history, const af_world *world, af_name dead)
{
    const af_episode *found = NULL;
    AF_EACH (episode, history) {
        const af_act *act = af_act_of(world->definition, episode->deed.trace);
        if (!act || episode->deed.trace->target != dead)
            continue;
        if (act->revives)
            found = NULL;
        else if (act->kills && !(found && act->has_no_doer))
            found = episode;
    }
    return found;
}

const af_episode *af_history_cause(const af_history *history, const af_feeling *feeling)
{
    af_cause cause = af_feeling_cause(feeling);
    const af_episode *found = NULL;
    AF_EACH (episode, history) {
        const af_trace *trace = episode->deed.trace;
        bool is_alike = cause.name && cause.name == (cause.is_act ? trace->act : trace->cause);
        bool is_mourned = !af_is_mourning(feeling) || af_episode_concerns(episode, feeling->toward);
        if (is_alike && is_mourned && (!cause.by || cause.by == episode->deed.actor))
            found = episode;
    }
    return found;
}
