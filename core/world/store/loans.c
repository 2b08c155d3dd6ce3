#include "core/world/store/loans.h"

#include <assert.h>

#include "core/world/store/bond_heap.h"
#include "core/world/store/pasts.h"

/* Each has a page to itself. */
typedef struct {
    af_name who;
    bool exists;
    size_t first, count; /* Among the bonds. */
} lent_store;

typedef struct af_loan {
    af_bond_entries bonds;
    AF_ARRAY(lent_store) stores;
    size_t stores_read;
} loan;

bool af_loan_make(af_world *world, size_t bonds)
{
    assert(!world->records.loan);
    loan made = {0};
    /* A store with no near bond counts as one, so that the work has a bound. */
    for (af_pending_page next; made.bonds.count + made.stores.count < bonds &&
                               af_table_pass_pending(&world->bond_stores, &next);) {
        size_t first = made.bonds.count;
        if (next.untouched)
            af_past_list(world, next.page, &made.bonds);
        AF_PUSH(&made.stores) =
            (lent_store){next.page, next.untouched, first, made.bonds.count - first};
    }
    if (!made.stores.count)
        return false;
    af_bond_heap_pin(&world->bond_heap, made.stores.items[0].who,
                     made.stores.items[made.stores.count - 1].who);
    world->records.loan = af_copy(&made, sizeof made);
    return made.bonds.count + made.stores.count >= bonds;
}

bool af_loan_is_unread(const af_world *world)
{
    const loan *lent = world->records.loan;
    return lent && lent->stores_read < lent->stores.count;
}

void af_loan_read(const af_world *world, size_t size, af_buffer *records)
{
    loan *lent = world->records.loan;
    while (af_loan_is_unread(world) && records->size < size) {
        const lent_store *store = &lent->stores.items[lent->stores_read++];
        size_t record = af_record_begin(records, AF_RECORD_BOND_STORES, store->who);
        if (store->exists) {
            size_t item = af_item_begin(records, store->who);
            if (store->count)
                af_bond_entries_append(records, lent->bonds.items + store->first, store->count);
            af_piece_end(records, item);
        }
        af_piece_end(records, record);
    }
}

void af_loan_take_back(af_world *world)
{
    loan *lent = world->records.loan;
    if (!lent)
        return;
    af_bond_heap_unpin(&world->bond_heap);
    free(lent->bonds.items);
    free(lent->stores.items);
    free(lent);
    world->records.loan = NULL;
}
