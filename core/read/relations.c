#include "core/read/relations.h"

#include <math.h>

#include "core/read/leaders.h"
#include "core/rules/memory/memory.h"
#include "core/rules/memory/opinion.h"
#include "core/rules/memory/ties.h"
#include "core/world/cast.h"
#include "core/world/death.h"
#include "core/world/groups.h"
#include "core/world/people/labels.h"
#include "proto/wire/check.h"

enum { TIES_SHOWN = 64, OPINIONS_SHOWN = 16, LISTED_MAX = 1024 };

typedef struct {
    af_name of;
    uint32_t place; /* In the order of finding, which settles draws. */
    float opinion;
} view;

typedef AF_ARRAY(view) view_list;

static int by_name(const void *left, const void *right)
{
    const view *a = left, *b = right;
    return a->of != b->of ? AF_ORDER(a->of, b->of) : AF_ORDER(a->place, b->place);
}

static int by_strength(const void *left, const void *right)
{
    const view *a = left, *b = right;
    int order = AF_ORDER(fabsf(b->opinion), fabsf(a->opinion));
    return order ? order : AF_ORDER(a->place, b->place);
}

static void consider(view_list *views, af_name of)
{
    view next = {of, (uint32_t)views->count, 0};
    AF_PUSH(views) = next;
}

/* Of those that it was authored with, remembers or has these ties to. The caller frees the items.
 */
static view_list views_of(af_world *world, af_name who, const af_ties *ties)
{
    const af_profile *profile = af_profile_of(world, af_character_find(world, who));
    const af_bond_store *store = af_bonds_of(world, who);
    view_list views = {0};
    AF_EACH (rating, &profile->attitudes.opinions.ratings)
        consider(&views, rating->name);
    for (size_t i = 0; store && i < store->near_count; i++)
        consider(&views, store->subjects[i]);
    AF_EACH (tie, ties)
        consider(&views, tie->other);
    AF_SORT(&views, by_name);
    af_name last = 0;
    AF_EACH (each, &views) {
        if (each->of != last && each->of != who)
            each->opinion = (float)af_opinion(world, who, each->of);
        last = each->of;
    }
    AF_SORT(&views, by_strength);
    while (views.count && views.items[views.count - 1].opinion == 0)
        views.count--;
    world->job.budget -=
        (int64_t)(af_memory_count(world, who, 0) + profile->attitudes.opinions.ratings.count);
    return views;
}

static AfTie *tie_message(const af_world *world, const af_tied *tie, af_arena *arena)
{
    AfTie *shown = AF_NEW(arena, tie);
    shown->to = af_text(world, tie->other);
    shown->kind = af_arena_text(arena, tie->kind->name);
    return shown;
}

static AfOpinion *opinion_message(const af_world *world, const view *held, af_arena *arena)
{
    AfOpinion *shown = AF_NEW(arena, opinion);
    shown->of = af_text(world, held->of);
    shown->opinion = held->opinion;
    return shown;
}

void af_relations_show(af_world *world, af_name who, AfCharacterState *state, af_arena *arena)
{
    af_ties ties = af_ties_of(world, who);
    world->job.budget -= (int64_t)af_ties_cost(world, who);
    ties.count = AF_LESSER(ties.count, (size_t)TIES_SHOWN);
    AF_EACH (tie, &ties)
        AF_APPEND(arena, state, ties) = tie_message(world, tie, arena);
    view_list views = views_of(world, who, &ties);
    for (size_t i = 0; i < views.count && i < OPINIONS_SHOWN; i++)
        AF_APPEND(arena, state, opinions) = opinion_message(world, &views.items[i], arena);
    free(views.items);
    free(ties.items);
}

static void add_relations(af_world *world, af_name name, size_t limit, AfIntroduction *shown,
                          af_arena *arena)
{
    af_ties ties = af_ties_of(world, name);
    view_list views = shown->character ? views_of(world, name, &ties) : (view_list){0};
    shown->tie_count = ties.count;
    shown->opinion_count = views.count;
    for (size_t i = 0; i < ties.count && i < limit; i++)
        AF_APPEND(arena, shown, ties) = tie_message(world, &ties.items[i], arena);
    for (size_t i = 0; i < views.count && i < limit; i++)
        AF_APPEND(arena, shown, opinions) = opinion_message(world, &views.items[i], arena);
    free(views.items);
    free(ties.items);
}

AfIntroduction *af_introduce(af_world *world, const AfIntroduce *asked, af_arena *arena,
                             af_error *error)
{
    if (!af_name_check("name", asked->name, true, error) ||
        !af_check_range("limit", asked->limit, 0, LISTED_MAX, error))
        return NULL;
    af_name name = af_cast_look_up(world, asked->name, true);
    AfIntroduction *shown = AF_NEW(arena, introduction);
    shown->name = af_arena_text(arena, asked->name);
    if (!name)
        return shown;
    const char *label = af_label(world, name);
    shown->label = label ? (char *)label : shown->label;
    shown->dead = af_is_dead(world, name);
    shown->character = af_character_find(world, name) != NULL;
    shown->group = af_is_group(world, name);
    shown->members = shown->group ? af_group_size(world, name) : 0;
    AF_EACH_MEMBERSHIP (membership, world, name)
        AF_APPEND(arena, shown, groups) = af_text(world, membership->group);
    if (!asked->limit)
        return shown;
    if (!af_afford(world, (int64_t)(asked->limit + shown->members + af_ties_cost(world, name))))
        return NULL;
    if (shown->group)
        af_leaders_show(world, name, asked->limit, shown, arena);
    else
        add_relations(world, name, asked->limit, shown, arena);
    return shown;
}
