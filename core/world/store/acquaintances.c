#include "core/world/store/acquaintances.h"

#include "core/world/store/bond_store.h"

enum { SPARE = 8 };

af_ids af_acquaintances_of(const af_world *world, af_name name)
{
    af_ids all = {0};
    if (!af_acquaintance_count(world, name))
        return all;
    const af_acquainted *a = af_table_at(&world->derived.acquaintances, name);
    bool is_exact = a->listed_count == a->count;
    for (const af_name *who = a->listed; who < a->listed + a->listed_count; who++)
        if (is_exact || af_store_find(world, af_bonds_of(world, *who), name).packed)
            AF_PUSH(&all) = *who;
    if (!is_exact)
        af_ids_dedupe(&all);
    return all;
}

void af_acquaintance_add(af_world *world, af_name name, af_name who)
{
    af_table *table = &world->derived.acquaintances;
    if (!name)
        return;
    af_acquainted *a =
        af_table_has(table, name) ? af_table_at(table, name) : af_table_put(table, name);
    if (a->listed_count == a->capacity) {
        a->capacity += a->capacity / 4 + 4;
        a->listed = af_enlarge(a->listed, a->listed_count * sizeof who, a->capacity * sizeof who);
    }
    a->listed[a->listed_count++] = who;
    a->count++;
}

static void destroy(void *item)
{
    free(((af_acquainted *)item)->listed);
}

void af_acquaintance_remove(af_world *world, af_name name)
{
    af_table *table = &world->derived.acquaintances;
    if (!name)
        return;
    af_acquainted *a = af_table_at(table, name);
    if (!--a->count) {
        destroy(a);
        af_table_clear(table, name);
    } else if (a->listed_count > 2 * a->count + SPARE) {
        af_ids left = af_acquaintances_of(world, name);
        destroy(a);
        *a = (af_acquainted){left.items, left.count, left.capacity, a->count};
    }
}

const af_table_type af_acquaintances_type = {
    .item_size = sizeof(af_acquainted), .page_shift = AF_PAGE_SHIFT_MAX, .destroy = destroy};
