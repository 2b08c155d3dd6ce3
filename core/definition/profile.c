#include "core/definition/profile.h"

#include <assert.h>
#include <stdlib.h>

static bool check_tag(AfTag tag, af_error *error)
{
    return tag || af_fail_at(error, "tags", AF_CODE_INVALID,
                             "a tag is unspecified; use one of the 18, such as bad_event");
}

bool af_tags_read(af_tags *tags, const AfTag *own, size_t own_count, AfTagStrength *const *given,
                  size_t given_count, af_error *error)
{
    tags->own = tags->given = 0;
    for (size_t i = 0; i < own_count; i++) {
        if (!check_tag(own[i], error))
            return false;
        tags->own |= AF_BIT(own[i]);
    }
    for (size_t i = 0; i < given_count; i++) {
        AfTag tag = given[i]->tag;
        if (!check_tag(tag, error))
            return false;
        if (!af_check_range("strength", given[i]->strength, 0, 1, error)) {
            af_error_prepend(error, "%zu", i);
            return af_within(error, "given");
        }
        if (!(tags->given & AF_BIT(tag)) || given[i]->strength > tags->strength[tag])
            tags->strength[tag] = given[i]->strength;
        tags->given |= AF_BIT(tag);
    }
    return true;
}

bool af_roles_read(af_roles *roles, const AfTags *actor, const AfTags *target,
                   const AfTags *witness, af_error *error)
{
    static const char *const fields[AF_ROLES] = {"actor", "target", "witness"};
    const AfTags *given[AF_ROLES] = {actor, target, witness};
    *roles = (af_roles){0};
    for (int role = 0; role < AF_ROLES; role++) {
        const AfTags *tags = given[role];
        if (!tags)
            continue;
        roles->given |= AF_BIT(role);
        if (!af_tags_read(&roles->tags[role], tags->tags, tags->n_tags, tags->given, tags->n_given,
                          error))
            return af_within(error, "%s", fields[role]);
    }
    return true;
}

static int compare_reactions(const void *left, const void *right)
{
    const af_reaction *a = left, *b = right;
    return a->act != b->act ? AF_ORDER(a->act, b->act) : AF_ORDER(a->by, b->by);
}

void af_profile_release(af_names *names, af_profile *profile)
{
    assert(!profile || profile->holders);
    if (!profile || --profile->holders)
        return;
    af_names_release(names, &profile->held);
    free(profile->reactions.items);
    free(profile->groups.items);
    af_ratings_free(&profile->values);
    af_attitudes_free(&profile->attitudes);
    af_catalog_free(&profile->ties);
    free(profile->goals.items);
    af_concepts_free(names, &profile->concepts);
    af_names_release(names, &profile->facts);
    af_arena_free(&profile->arena);
    free(profile);
}

void af_profile_sort_reactions(af_profile *profile)
{
    AF_SORT(&profile->reactions, compare_reactions);
}

const af_tags *af_profile_reaction(const af_profile *profile, af_name act, af_name by, af_role role)
{
    for (int general = 0; general < 2 && profile->reactions.count; general++) {
        af_reaction key = {.act = act, .by = general ? 0 : by};
        const af_reaction *found = bsearch(&key, profile->reactions.items, profile->reactions.count,
                                           sizeof key, compare_reactions);
        if (found && found->roles.given & AF_BIT(role))
            return &found->roles.tags[role];
    }
    return NULL;
}
