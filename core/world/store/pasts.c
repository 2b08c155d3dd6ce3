#include "core/world/store/pasts.h"

#include <string.h>

#include "core/world/store/bond_heap.h"

enum { WORD_BITS = 64 };

typedef struct kept_bond {
    struct kept_bond *earlier;
    uint32_t place;
    af_name subject;
    af_packed packed[];
} kept_bond;

typedef struct {
    uint64_t kept, removed;
} marks;

/* Its places are those of the snapshot. New bonds go last, so the rest keep their order. */
typedef struct af_past {
    kept_bond *latest;
    size_t count;
    marks marks[];
} past;

static af_past_group *group_of(const af_world *world, af_name who)
{
    return world->records.pasts.items[who / AF_PASTS_PER_GROUP];
}

/* Blocks are the size of the heap's pages, so that each can use what the other has freed. */
static void *take(af_past_group *group, size_t size)
{
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (size > group->left) {
        group->left = AF_GREATER(size, AF_BOND_PAGE_BYTES);
        AF_PUSH(&group->blocks) = af_realloc(NULL, group->left);
    }
    return group->blocks.items[group->blocks.count - 1] + (group->left -= size);
}

static past *past_of(const af_world *world, af_name who)
{
    past **slot = af_past_slot(world, who);
    return slot ? *slot : NULL;
}

void af_past_begin(af_world *world, af_name who, const af_bond_store *store)
{
    if (past_of(world, who))
        return;
    while (world->records.pasts.count <= who / AF_PASTS_PER_GROUP)
        AF_PUSH(&world->records.pasts) = NULL;
    if (!group_of(world, who))
        world->records.pasts.items[who / AF_PASTS_PER_GROUP] = af_alloc(sizeof(af_past_group));
    af_past_group *group = group_of(world, who);
    size_t size = sizeof(past) + (store->near_count / WORD_BITS + 1) * sizeof(marks);
    past *p = group->of[who % AF_PASTS_PER_GROUP] = memset(take(group, size), 0, size);
    p->count = store->near_count;
    group->count++;
}

/* No less than `count` if that bond has been added since. */
static size_t old_place(const past *p, size_t place)
{
    for (size_t word = 0; word <= AF_LESSER(place, p->count) / WORD_BITS; word++)
        for (uint64_t left = p->marks[word].removed; left; left &= left - 1)
            place += word * WORD_BITS + (size_t)__builtin_ctzll(left) <= place;
    return place;
}

void af_past_keep(af_world *world, af_name who, const af_bond_store *store, size_t place,
                  af_bond_change change)
{
    past *p = past_of(world, who);
    size_t was = p ? old_place(p, place) : 0;
    if (!p || was >= p->count)
        return;
    marks *mark = &p->marks[was / WORD_BITS];
    uint64_t bit = UINT64_C(1) << was % WORD_BITS;
    mark->removed |= change == AF_BOND_REMOVED ? bit : 0;
    if (mark->kept & bit)
        return;
    mark->kept |= bit;
    const af_packed *packed = af_store_near(store)[place];
    size_t size = af_packed_size(packed);
    kept_bond *kept = take(group_of(world, who), sizeof *kept + size);
    *kept = (kept_bond){p->latest, was, store->subjects[place]};
    memcpy(kept->packed, packed, size);
    p->latest = kept;
}

void af_past_list(af_world *world, af_name who, af_bond_entries *list)
{
    const af_bond_store *store = af_bonds_of(world, who);
    const past *p = past_of(world, who);
    size_t count = p ? p->count : store->near_count;
    list->items = af_grow(list->items, &list->capacity, list->count + count, sizeof *list->items);
    af_bond_entry *entries = list->items + list->count;
    list->count += count;
    for (size_t was = 0, place = 0; was < count; was++) {
        if (p && p->marks[was / WORD_BITS].removed >> was % WORD_BITS & 1)
            continue;
        entries[was] = (af_bond_entry){store->subjects[place], af_store_near(store)[place]};
        place++;
    }
    if (!p)
        return;
    for (const kept_bond *kept = p->latest; kept; kept = kept->earlier)
        entries[kept->place] = (af_bond_entry){kept->subject, kept->packed};
    *af_past_slot(world, who) = NULL;
    group_of(world, who)->count--;
}

bool af_past_encode(void *owner, af_name who, af_buffer *out)
{
    if (!past_of(owner, who))
        return false;
    af_bond_entries list = {0};
    af_past_list(owner, who, &list);
    af_bond_entries_append(out, list.items, list.count);
    free(list.items);
    return true;
}

static void free_group(af_past_group **group)
{
    AF_EACH (block, &(*group)->blocks)
        free(*block);
    free((*group)->blocks.items);
    free(*group);
    *group = NULL;
}

void af_pasts_tidy(af_world *world)
{
    bool any_left = false;
    AF_EACH (group, &world->records.pasts) {
        if (*group && !(*group)->count)
            free_group(group);
        any_left |= *group != NULL;
    }
    if (!any_left)
        world->records.pasts.count = 0;
}

void af_pasts_free(af_world *world)
{
    AF_EACH (group, &world->records.pasts)
        if (*group)
            free_group(group);
    free(world->records.pasts.items);
}
