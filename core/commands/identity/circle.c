#include "core/commands/identity/circle.h"

#include "core/world/bonds.h"

/* That two characters both know someone famous says little. */
enum { ACQUAINTANCES_MAX = 2048 };

static void count_acquaintances(const af_world *world, af_name name, af_map *counts)
{
    if (af_acquaintance_count(world, name) > ACQUAINTANCES_MAX)
        return;
    af_ids acquaintances = af_acquaintances_of(world, name);
    AF_EACH (who, &acquaintances)
        af_map_set(counts, *who, af_map_get(counts, *who) + 1);
    free(acquaintances.items);
}

static int by_count(const void *left, const void *right)
{
    const af_slot *a = left, *b = right;
    return a->value != b->value ? AF_ORDER(b->value, a->value) : AF_ORDER(a->key, b->key);
}

af_ids af_circle_of(const af_world *world, af_name name)
{
    af_map counts = {0};
    count_acquaintances(world, name, &counts);
    const af_bond_store *store = af_bonds_of(world, name);
    for (size_t place = 0; store && place < store->near_count; place++)
        count_acquaintances(world, store->subjects[place], &counts);

    af_ids circle = {0};
    af_map_keys(&counts, &circle);
    AF_ARRAY(af_slot) ranked = {0};
    AF_EACH (who, &circle)
        AF_PUSH(&ranked) = (af_slot){*who, af_map_get(&counts, *who)};
    AF_SORT(&ranked, by_count);
    for (size_t i = 0; i < ranked.count; i++)
        circle.items[i] = ranked.items[i].key;
    free(ranked.items);
    af_map_free(&counts);
    return circle;
}
