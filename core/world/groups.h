/* Who is in which group. A member need not be a character, and is in a group at most once.
 * Each membership is on two lists: its member's, and its group's roster, which has no gaps. A
 * direct membership implies one of each group that its group lies within, and those are kept too.
 */
#pragma once

#include "core/world/types/state.h"

typedef struct {
    /* Stored as they lie, up to `next`. */
    af_name group, member;
    uint32_t place : 31; /* In the group's roster. */
    uint32_t is_implied : 1;

    uint32_t next; /* The member's next: the direct ones first, then by the groups' names. */
} af_membership;

#define AF_MEMBERSHIP_STORED_BYTES offsetof(af_membership, next)

extern const af_table_type af_memberships_type;

static inline bool af_is_group(const af_world *world, af_name name)
{
    return af_table_has(&world->derived.rosters, name);
}

static inline const af_membership *af_membership_at(const af_world *world, uint32_t id)
{
    return id ? af_table_at(&world->memberships, id) : NULL;
}

#define AF_EACH_MEMBERSHIP(at, world, name) /* NOLINTNEXTLINE: declares it */                      \
    for (const af_membership *at =                                                                 \
             af_membership_at(world, af_name_at(&(world)->names, name)->first_membership);         \
         (at); (at) = af_membership_at(world, (at)->next))

#define AF_EACH_DIRECT_MEMBERSHIP(at, world, name) /* NOLINTNEXTLINE: declares it */               \
    for (const af_membership *at =                                                                 \
             af_membership_at(world, af_name_at(&(world)->names, name)->first_membership);         \
         (at) && !(at)->is_implied; (at) = af_membership_at(world, (at)->next))

/* NULL if the definition has none of that name. */
static inline const af_group *af_group_of(const af_world *world, af_name name)
{
    return af_catalog_get(&world->definition->groups, name);
}

static inline bool af_lies_in(const af_world *world, af_name inner, af_name outer)
{
    const af_definition *definition = world->definition;
    return inner == outer ||
           (definition->group_tree.nests && af_group_lies_in(&definition->groups, inner, outer));
}

/* Members have a stored order, so that chance can pick one. */
static inline size_t af_group_size(const af_world *world, af_name group)
{
    return ((af_ids *)af_table_at(&world->derived.rosters, group))->count;
}

static inline af_name af_group_member(const af_world *world, af_name group, size_t place)
{
    const af_ids *roster = af_table_at(&world->derived.rosters, group);
    return ((af_membership *)af_table_at(&world->memberships, roster->items[place]))->member;
}

bool af_is_member(const af_world *world, af_name group, af_name member);
bool af_is_direct_member(const af_world *world, af_name group, af_name member);
/* Each begins or ends a direct membership, and does nothing if it is so already. */
void af_group_join(af_world *world, af_name group, af_name member);
void af_group_leave(af_world *world, af_name group, af_name member);
void af_groups_leave_all(af_world *world, af_name member);
size_t af_direct_memberships(const af_world *world);
/* At most this much memory goes to what one membership implies. */
static inline size_t af_implied_bytes(const af_definition *definition)
{
    return definition->group_tree.outer_max * (sizeof(af_membership) + 2 * sizeof(uint32_t));
}

/* Brings implied memberships into line with a definition whose groups nest otherwise. */
void af_groups_renest(af_world *world);
/* Fails, within `field`, unless the text could name a member. */
bool af_check_member(const af_world *world, const af_definition *definition, const char *field,
                     const char *text, af_error *error);

/* A group exists between these two, while a definition holds its name. Closing leaves the
 * memberships that it implied to af_groups_renest. */
void af_group_open(af_world *world, af_name group);
void af_group_close(af_world *world, af_name group);

/* After loading: false if a roster has a gap. */
bool af_groups_are_whole(const af_world *world);
void af_groups_free(af_world *world);
