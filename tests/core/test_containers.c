/* Each container against a plain array, through random changes. */
#include "tests/core/fixture.h"

enum { KEYS = 200, CHANGES = 30000 };

/* Phases of filling and of emptying, so that tables grow, and drain to nothing. */
static bool adds_now(int change)
{
    return roll(100) < (change / 3000 % 2 ? 0 : 80);
}

static void a_map_holds_the_last_value_of_each_key(void **state)
{
    (void)state;
    af_map map = {0};
    uint32_t values[KEYS] = {0}, count = 0;
    for (int change = 0; change < CHANGES; change++) {
        uint32_t key = roll(KEYS), value = adds_now(change) ? 1 + roll(1000) : 0;
        assert_int_equal(af_map_set(&map, key << 20, value), values[key]);
        count += (value > 0) - (values[key] > 0);
        values[key] = value;
        assert_int_equal(map.count, count);
        for (uint32_t other = 0; change % 50 == 0 && other < KEYS; other++)
            assert_int_equal(af_map_get(&map, other << 20), values[other]);
    }
    af_map_free(&map);
}

static void a_map_finds_every_value_of_a_repeated_key(void **state)
{
    (void)state;
    af_map map = {0};
    uint32_t values[KEYS] = {0}; /* A bit for each. */
    for (int change = 0; change < CHANGES; change++) {
        uint32_t key = roll(KEYS / 10), bit = 1u << roll(16), found = 0;
        bool adds = adds_now(change);
        if (adds != ((values[key] & bit) != 0)) {
            (adds ? af_map_add : af_map_remove)(&map, key, bit);
            values[key] ^= bit;
        }
        key = roll(KEYS / 10);
        for (const af_slot *slot = NULL; (slot = af_map_find(&map, key, slot));)
            found += slot->value;
        assert_int_equal(found, values[key]);
    }
    af_map_free(&map);
}

static void an_index_counts_the_ids_under_each_key(void **state)
{
    (void)state;
    af_index index = {0};
    uint32_t counts[KEYS][3] = {0};
    for (int change = 0; change < CHANGES; change++) {
        uint32_t key = roll(KEYS), id = roll(3);
        bool adds = adds_now(change);
        if (!adds && !counts[key][id])
            continue;
        (adds ? af_index_add : af_index_remove)(&index, key, id);
        counts[key][id] += adds ? 1 : -1;
        key = roll(KEYS);
        for (id = 0; id < 3; id++)
            assert_int_equal(af_map_get(af_index_get(&index, key), id), counts[key][id]);
    }
    assert_in_range(index.sets.count, 1, KEYS);
    af_index_free(&index);
}

static void a_heap_gives_the_earliest_and_breaks_ties_by_order(void **state)
{
    (void)state;
    af_heap heap = {0};
    af_due plain[KEYS];
    for (uint32_t id = 0; id < KEYS; id++)
        plain[id] = (af_due){.due = AF_NEVER};
    for (int change = 0; change < CHANGES; change++) {
        uint32_t id = roll(3) ? roll(KEYS) : af_heap_first(&heap).id;
        plain[id] = (af_due){adds_now(change) ? roll(50) : AF_NEVER, CHANGES - change, id};
        af_heap_set(&heap, id, plain[id].due, plain[id].order);
        af_due first = {.due = AF_NEVER};
        for (const af_due *at = plain; at < plain + KEYS; at++)
            if (at->due < first.due || (at->due == first.due && at->order < first.order))
                first = *at;
        assert_int_equal(af_heap_first(&heap).due, first.due);
        assert_int_equal(af_heap_first(&heap).id, first.id);
    }
    af_heap_free(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_map_holds_the_last_value_of_each_key),
        TEST(a_map_finds_every_value_of_a_repeated_key),
        TEST(an_index_counts_the_ids_under_each_key),
        TEST(a_heap_gives_the_earliest_and_breaks_ties_by_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
