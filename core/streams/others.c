#include "core/streams/others.h"

#include "core/rules/memory/colour.h"
#include "core/rules/memory/ties.h"
#include "core/world/bonds.h"
#include "core/world/groups.h"

/* Past so many names with a word of their own, a look tries only those that have changed. */
enum { RETRIED_MAX = 64 };

static void add_players(const af_world *world, af_name group, af_ids *names)
{
    for (size_t at = 0; at < af_group_size(world, group); at++)
        if (!af_character_find(world, af_group_member(world, group, at)))
            AF_PUSH(names) = af_group_member(world, group, at);
}

/* Adds each name that has an authored opinion and, for a group, its members who are players. */
static void add_rated(const af_world *world, const af_attitudes *attitudes, af_ids *names)
{
    AF_EACH (rating, &attitudes->opinions.ratings) {
        if (!af_is_group(world, rating->name))
            AF_PUSH(names) = rating->name;
        else
            add_players(world, rating->name, names);
    }
}

/* A lord may have a stage with each of 100,000 players, and one greeting changes one of them. */
bool af_others_retry_held(const af_observer *observer, const af_others *others)
{
    if (observer->ignores_other || observer->context.count)
        return true;
    return observer->expression && (!observer->words || others->holds.count <= RETRIED_MAX);
}

/* Adds those whom the deeds of the listed names colour: the players in their groups, and any other
 * of them that the character remembers. Past a size, a group's strangers are left out, so that it
 * slows no deed. */
static void add_coloured(const af_world *world, af_name who, af_ids *names)
{
    enum { MEMBERS_MAX = 1024 };
    const af_bond_store *store = af_bonds_of(world, who);
    if (!store)
        return;
    af_ids groups = {0};
    for (size_t i = 0; world->definition->groups.entries.count && i < names->count; i++)
        af_groups_coloured(world, who, af_bond_find(world, who, names->items[i]), &groups);
    af_ids_dedupe(&groups);
    AF_EACH (group, &groups)
        if (af_group_size(world, *group) <= MEMBERS_MAX)
            add_players(world, *group, names);
    for (size_t i = 0; groups.count && i < store->near_count; i++)
        AF_PUSH(names) = store->subjects[i];
    free(groups.items);
}

static void list_others(const af_world *world, const af_observer *observer, af_name who,
                        const af_others *others, af_ids *names)
{
    if (others->try_all || af_others_retry_held(observer, others) ||
        !af_observer_covers(world, observer, who))
        af_map_keys(&others->holds, names);
    af_map_keys(&others->untried, names);
    const af_character *character = af_character_find(world, who);
    if (!character)
        return;
    AF_EACH_FEELING (feeling, character)
        AF_PUSH(names) = af_feeling_toward(feeling);
    if (!others->try_all && !observer->ignores_other)
        return;
    const af_bond_store *store = af_bonds_of(world, who);
    if (others->try_all)
        af_bonds_list_subjects(world, who, names);
    for (size_t i = 0; store && i < store->near_count; i++)
        AF_PUSH(names) = store->subjects[i];
    af_ties ties = af_ties_of(world, who);
    AF_EACH (tie, &ties)
        AF_PUSH(names) = tie->other;
    free(ties.items);
    add_rated(world, &af_profile_of(world, character)->attitudes, names);
    AF_EACH_MEMBERSHIP (membership, world, who)
        add_rated(world, &af_group_of(world, membership->group)->attitudes, names);
}

void af_others_list(const af_world *world, const af_observer *observer, af_name who,
                    const af_others *others, af_ids *names)
{
    list_others(world, observer, who, others, names);
    if (others->try_all || others->untried.count)
        add_coloured(world, who, names);
}

/* Fading alone can change the truth for a name that nothing has touched, so every name is tried
 * now and then. */
bool af_others_are_due(const af_world *world, const af_others *others)
{
    return !others || others->try_all ||
           (double)(world->header.now_ms - others->tried_all_ms) >=
               AF_LESSER(world->definition->lasts_ms_min, 7 * AF_DAY_MS) / 100;
}

bool af_afford_others(af_world *world, const af_observer *observer)
{
    if (!observer->any_other || observer->queue_start == observer->queue.count)
        return true;
    const af_interest *interest =
        af_interest_at(world, observer->queue.items[observer->queue_start]);
    const af_bond_store *store = af_bonds_of(world, interest->name);
    const af_others *others = interest->others;
    bool tries_all = af_others_are_due(world, others);
    size_t names = others ? others->untried.count : 0;
    if (others && (tries_all || af_others_retry_held(observer, others)))
        names += others->holds.count;
    if (store && tries_all)
        names += af_bonds_count(store);
    if (tries_all || observer->ignores_other)
        names += af_ties_cost(world, interest->name);
    return af_afford_characters(world, names);
}
