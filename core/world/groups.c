#include "core/world/groups.h"

#include <assert.h>
#include <string.h>

#include "core/world/job/touched.h"

static af_ids *roster_of(const af_world *world, af_name group)
{
    return af_table_at(&world->derived.rosters, group);
}

/* The link to such a membership, or to where it would be. */
static uint32_t *link_to(const af_world *world, af_name group, af_name member, bool is_implied)
{
    uint32_t *link = &af_name_at(&world->names, member)->first_membership;
    while (*link) {
        af_membership *at = af_table_at(&world->memberships, *link);
        if (at->is_implied != is_implied ? at->is_implied
                                         : at->group == group || strcmp(af_text(world, at->group),
                                                                        af_text(world, group)) > 0)
            break;
        link = &at->next;
    }
    return link;
}

/* The link to the membership of either sort, or NULL. It does not consult the definition. */
static uint32_t *find(const af_world *world, af_name group, af_name member)
{
    for (int is_implied = 0; is_implied < 2; is_implied++) {
        uint32_t *link = link_to(world, group, member, is_implied);
        if (*link && af_membership_at(world, *link)->group == group)
            return link;
    }
    return NULL;
}

bool af_is_member(const af_world *world, af_name group, af_name member)
{
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, member)
        if (af_lies_in(world, membership->group, group))
            return true;
    return false;
}

bool af_is_direct_member(const af_world *world, af_name group, af_name member)
{
    AF_EACH_DIRECT_MEMBERSHIP (membership, world, member)
        if (membership->group == group)
            return true;
    return false;
}

static void enter(af_world *world, uint32_t id, af_membership *membership)
{
    uint32_t *link = link_to(world, membership->group, membership->member, membership->is_implied);
    membership->next = *link;
    *link = id;
    af_ids *roster = roster_of(world, membership->group);
    while (roster->count <= membership->place)
        AF_PUSH(roster) = 0;
    roster->items[membership->place] = id;
}

static void add(af_world *world, af_name group, af_name member, bool is_implied)
{
    uint32_t id = af_table_add(&world->memberships);
    af_membership *membership = af_table_at(&world->memberships, id);
    *membership = (af_membership){group, af_name_hold(&world->names, member),
                                  af_group_size(world, group), is_implied, 0};
    enter(world, id, membership);
}

/* It keeps its place in the roster. */
static void set_implied(af_world *world, uint32_t *link, bool is_implied)
{
    uint32_t id = *link;
    af_membership *membership = af_table_edit(&world->memberships, id);
    *link = membership->next;
    membership->is_implied = is_implied;
    enter(world, id, membership);
}

static void drop(af_world *world, uint32_t *link)
{
    uint32_t id = *link;
    af_membership gone = *af_membership_at(world, id);
    *link = gone.next;
    af_ids *roster = roster_of(world, gone.group);
    uint32_t last = roster->items[--roster->count];
    roster->items[gone.place] = last;
    ((af_membership *)af_table_edit(&world->memberships, last))->place = gone.place;
    af_table_drop(&world->memberships, id);
    af_name_release(&world->names, gone.member);
}

/* The last name first, so that each goes to the front of the list. */
static void add_implied(af_world *world, af_name group, af_name member)
{
    const af_group *inner = af_group_of(world, group);
    for (size_t i = inner ? inner->outer.count : 0; i > 0; i--)
        if (!find(world, inner->lineage.items[i]->name, member))
            add(world, inner->lineage.items[i]->name, member, true);
}

/* The caller holds the member. */
static void drop_unfounded(af_world *world, af_name member)
{
    for (uint32_t *link = &af_name_at(&world->names, member)->first_membership; *link;) {
        af_membership *at = af_table_at(&world->memberships, *link);
        if (at->is_implied && !af_is_member(world, at->group, member))
            drop(world, link);
        else
            link = &at->next;
    }
}

void af_group_join(af_world *world, af_name group, af_name member)
{
    assert(af_is_group(world, group) && member);
    if (af_is_direct_member(world, group, member))
        return;
    uint32_t *implied = find(world, group, member);
    if (implied)
        set_implied(world, implied, false);
    else
        add(world, group, member, false);
    add_implied(world, group, member);
    af_world_reconsider(world, member);
}

void af_group_leave(af_world *world, af_name group, af_name member)
{
    if (!af_is_direct_member(world, group, member))
        return;
    af_name_hold(&world->names, member);
    set_implied(world, find(world, group, member), true);
    drop_unfounded(world, member);
    af_world_reconsider(world, member);
    af_name_release(&world->names, member);
}

size_t af_direct_memberships(const af_world *world)
{
    size_t count = 0;
    AF_EACH_ID (id, &world->memberships)
        count += !af_membership_at(world, id)->is_implied;
    return count;
}

void af_groups_renest(af_world *world)
{
    af_ids members = {0};
    AF_EACH (entry, &world->definition->groups.entries)
        for (size_t place = 0; place < af_group_size(world, entry->name); place++)
            AF_PUSH(&members) = af_group_member(world, entry->name, place);
    af_ids_dedupe(&members);
    af_names_hold(&world->names, members.items, members.count);
    AF_EACH (member, &members) {
        drop_unfounded(world, *member);
        AF_EACH_DIRECT_MEMBERSHIP (direct, world, *member)
            add_implied(world, direct->group, *member);
        af_world_touch(world, *member);
    }
    af_names_release(&world->names, &members);
}

void af_groups_leave_all(af_world *world, af_name member)
{
    for (uint32_t first; (first = af_name_at(&world->names, member)->first_membership);)
        af_group_leave(world, af_membership_at(world, first)->group, member);
}

bool af_check_member(const af_world *world, const af_definition *definition, const char *field,
                     const char *text, af_error *error)
{
    if (af_catalog_get(&definition->groups, af_name_find(&world->names, text)))
        return af_fail_at(error, field, AF_CODE_INVALID,
                          "\"%s\" is a group; name one of its members", text);
    return af_name_check(field, text, true, error);
}

void af_group_open(af_world *world, af_name group)
{
    if (!af_is_group(world, group))
        af_table_put(&world->derived.rosters, group);
}

void af_group_close(af_world *world, af_name group)
{
    assert(af_is_group(world, group));
    for (size_t left = af_group_size(world, group); left; left--) {
        af_name member = af_group_member(world, group, left - 1);
        af_world_reconsider(world, member);
        drop(world, find(world, group, member));
    }
    free(roster_of(world, group)->items);
    af_table_clear(&world->derived.rosters, group);
}

bool af_groups_are_whole(const af_world *world)
{
    size_t places = 0;
    AF_EACH_ID (group, &world->derived.rosters) {
        AF_EACH (id, roster_of(world, group))
            if (!*id)
                return false;
        places += af_group_size(world, group);
    }
    return places == world->memberships.count;
}

void af_groups_free(af_world *world)
{
    AF_EACH_ID (group, &world->derived.rosters)
        free(roster_of(world, group)->items);
    af_table_free(&world->derived.rosters);
}

static void encode(const void *owner, const void *item, af_buffer *out)
{
    (void)owner;
    af_buffer_append(out, item, AF_MEMBERSHIP_STORED_BYTES);
}

static bool decode(void *owner, uint32_t id, void *item, af_reader *in)
{
    af_world *world = owner;
    af_membership *membership = item;
    if (!af_read(in, membership, AF_MEMBERSHIP_STORED_BYTES) ||
        !af_is_group(world, membership->group) || membership->place >= world->names.table.count ||
        !membership->member || !af_name_restore(&world->names, membership->member) ||
        find(world, membership->group, membership->member))
        return false;
    enter(world, id, membership);
    return true;
}

const af_table_type af_memberships_type = {
    sizeof(af_membership), AF_PAGE_SHIFT_MAX, false, encode, decode, NULL, NULL};
