#include "core/rules/memory/allegiance.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "core/rules/memory/stints.h"
#include "core/world/character.h"
#include "core/world/groups.h"

enum { OF_LEANING = 1, OF_BLAMED };

_Static_assert(sizeof(af_leaning) <= AF_MEMO_BYTES, "it is kept in a memo");

static uint64_t extend(uint64_t key, uint64_t part)
{
    return XXH3_64bits((uint64_t[]){key, part}, 2 * sizeof key);
}

/* Characters in the same groups share their memos. */
static uint64_t key_for(const af_world *world, uint64_t question, af_name who)
{
    uint64_t key = question;
    AF_EACH_DIRECT_MEMBERSHIP (own, world, who)
        key = extend(key, own->group);
    return extend(key, 0);
}

static af_memo *memo_for(const af_world *world, uint64_t key)
{
    return &world->definition->group_tree.memos[key & world->definition->group_tree.memo_mask];
}

typedef struct {
    const af_world *world;
    const af_attitudes *own;
    af_name of;
    af_leaning liking, dislike;
} strongest;

static bool suggest(strongest *s, const af_attitudes *attitudes, af_name own_group,
                    af_name their_group)
{
    const float *opinion = af_ratings_find(&attitudes->opinions, their_group ? their_group : s->of);
    af_leaning *side = opinion && *opinion > 0 ? &s->liking : &s->dislike;
    if (opinion && fabsf(*opinion) > fabs(side->opinion))
        *side = (af_leaning){*opinion, own_group, their_group};
    return opinion;
}

/* What the character itself thinks of a group goes before what its own groups do. */
static void suggest_by_group(strongest *s, const af_attitudes *attitudes, af_name own_group,
                             af_name their_group)
{
    if (!own_group || !af_ratings_find(&s->own->opinions, their_group))
        suggest(s, attitudes, own_group, their_group);
}

static void suggest_by_groups(strongest *s, const af_attitudes *attitudes, af_name own_group)
{
    AF_EACH_STINT (stint, s->world, s->of) {
        if (!af_stint_lasts(&stint))
            continue;
        suggest_by_group(s, attitudes, own_group, stint.group);
        const af_group *theirs =
            s->world->definition->group_tree.nests ? af_group_of(s->world, stint.group) : NULL;
        for (size_t i = 1; theirs && i < theirs->lineage.count; i++)
            suggest_by_group(s, attitudes, own_group, theirs->lineage.items[i]->name);
    }
}

static af_leaning find_leaning(const af_world *world, af_name who, const af_profile *profile,
                               af_name of)
{
    strongest s = {world, &profile->attitudes, of, .liking = {0}};
    if (s.own->opinions.ratings.count)
        suggest_by_groups(&s, s.own, 0);
    AF_EACH_MEMBERSHIP (own, world, who) {
        const af_attitudes *shared = &af_group_of(world, own->group)->attitudes;
        if (shared->opinions.ratings.count && !suggest(&s, shared, own->group, 0))
            suggest_by_groups(&s, shared, own->group);
    }
    af_leaning leaning = s.liking.opinion > -s.dislike.opinion ? s.liking : s.dislike;
    leaning.opinion = s.liking.opinion + s.dislike.opinion;
    return leaning;
}

af_leaning af_leaning_of(const af_world *world, af_name who, af_name of)
{
    const af_group_tree *tree = &world->definition->group_tree;
    const af_profile *profile = af_profile_of(world, af_character_find(world, who));
    if (!tree->nests)
        return find_leaning(world, who, profile, of);
    uint64_t key = key_for(world, OF_LEANING, who);
    key = extend(key, profile->attitudes.opinions.ratings.count ? profile->fingerprint : 0);
    key = extend(key, af_map_get(&tree->rated, of) ? of : 0);
    AF_EACH_STINT (stint, world, of)
        key = af_stint_lasts(&stint) ? extend(key, stint.group) : key;
    af_memo *memo = memo_for(world, key);
    af_leaning leaning;
    if (memo->key == key) {
        memcpy(&leaning, memo->answer, sizeof leaning);
    } else {
        leaning = find_leaning(world, who, profile, of);
        memo->key = key;
        memcpy(memo->answer, &leaning, sizeof leaning);
    }
    return leaning;
}

static bool covers(const af_group *outer, const af_group *inner)
{
    return outer->shared_blame >= inner->shared_blame && af_map_get(&inner->outer, outer->name);
}

/* Keeps the list in order, and drops what falls off its end. */
static void consider(const af_group **list, size_t *count, const af_group *group)
{
    for (size_t i = 0; i < *count; i++)
        if (covers(list[i], group))
            return;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (!covers(group, list[i]))
            list[kept++] = list[i];
    *count = AF_LESSER(kept + 1, AF_BLAMED_MAX);
    for (; kept && list[kept - 1]->shared_blame < group->shared_blame; kept--)
        list[kept] = list[kept - 1];
    list[kept] = group;
}

static af_blamed find_blamed(const af_world *world, af_name who, const af_group *group)
{
    const af_group *list[AF_BLAMED_MAX + 1];
    size_t count = 0;
    AF_EACH (outer, &group->lineage)
        if ((*outer)->shared_blame > 0 && !af_is_member(world, (*outer)->name, who))
            consider(list, &count, *outer);
    af_blamed blamed = {0};
    for (size_t i = 0; i < count; i++)
        blamed.groups[i] = list[i]->name;
    return blamed;
}

af_blamed af_blamed_with(const af_world *world, af_name who, af_name group)
{
    af_blamed blamed = {0};
    const af_group *inner = af_is_member(world, group, who) ? NULL : af_group_of(world, group);
    if (!inner || !inner->outer.count)
        return inner ? find_blamed(world, who, inner) : blamed;
    uint64_t key = extend(key_for(world, OF_BLAMED, who), group);
    af_memo *memo = memo_for(world, key);
    if (memo->key != key) {
        blamed = find_blamed(world, who, inner);
        memo->key = key;
        memcpy(memo->answer, &blamed, sizeof blamed);
    }
    memcpy(&blamed, memo->answer, sizeof blamed);
    return blamed;
}
