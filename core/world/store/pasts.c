#include "core/world/store/pasts.h"

#include <string.h>

#include "core/base/shuffle.h"

typedef struct {
    af_name *subjects; /* Padded for af_words_find. */
    uint32_t *kept_at; /* For each, where it begins in `kept`, from 1; or 0. Follows `subjects`. */
    uint32_t count;
    af_buffer kept;
} past;

static past *past_of(const af_world *world, af_name who)
{
    return af_table_has(&world->records.pasts, who) ? af_table_at(&world->records.pasts, who)
                                                    : NULL;
}

void af_past_begin(af_world *world, af_name who, const af_bond_store *store)
{
    if (past_of(world, who))
        return;
    size_t count = store->near_count;
    af_name *subjects = af_alloc(2 * count * sizeof(af_name) + AF_WORDS_READ_PAST);
    if (count)
        memcpy(subjects, store->subjects, count * sizeof(af_name));
    *(past *)af_table_put(&world->records.pasts, who) =
        (past){subjects, subjects + count, count, {0}};
}

void af_past_keep(af_world *world, af_name who, const af_bond_store *store, size_t place)
{
    past *p = past_of(world, who);
    if (!p)
        return;
    size_t was = af_words_find(p->subjects, p->count, store->subjects[place]);
    if (was >= p->count || p->kept_at[was])
        return;
    const af_packed *packed = af_store_near(store)[place];
    p->kept_at[was] = p->kept.size + 1;
    af_buffer_append(&p->kept, packed, af_packed_size(packed));
}

static void destroy(void *item)
{
    past *p = item;
    free(p->subjects);
    af_buffer_free(&p->kept);
}

bool af_past_encode(void *owner, af_name who, af_buffer *out)
{
    af_world *world = owner;
    past *p = past_of(world, who);
    if (!p)
        return false;
    const af_bond_store *store = af_bonds_of(world, who);
    af_store_fetch(store);
    /* Those that have not changed are still in the same order. */
    for (size_t i = 0, place = 0; i < p->count; i++) {
        while (!p->kept_at[i] && store->subjects[place] != p->subjects[i])
            place++;
        af_bond_entry_append(out, p->subjects[i],
                             p->kept_at[i] ? p->kept.bytes + p->kept_at[i] - 1
                                           : af_store_near(store)[place]);
    }
    destroy(p);
    af_table_clear(&world->records.pasts, who);
    return true;
}

const af_table_type af_pasts_type = {
    .item_size = sizeof(past), .page_shift = AF_PAGE_SHIFT_MAX, .destroy = destroy};
