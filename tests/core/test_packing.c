/* Packing a bond loses nothing, and what is usual is short. */
#include <string.h>

#include "core/base/shuffle.h"
#include "core/world/store/packing.h"
#include "tests/core/fixture.h"

/* Many are 0 or short, and some are the floats that the packing treats apart. */
static uint32_t any_word(void)
{
    static const uint32_t odd[] = {1u << 31,   100u << 23, 137u << 23, 100u << 23 | 1u << 31,
                                   127u << 23, UINT32_MAX};
    uint32_t word = roll(1 << 16) << 16 | roll(1 << 16);
    switch (roll(5)) {
    case 0:
        return 0;
    case 1:
        return odd[roll(AF_COUNT(odd))];
    case 2:
        return word >> roll(32);
    default:
        return word << roll(32);
    }
}

static void scramble(void *item, size_t size, uint32_t one_in)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t))
        if (!roll(one_in))
            memcpy((uint8_t *)item + at, &(uint32_t){any_word()}, sizeof(uint32_t));
}

static const af_trace usual = {.weighed_ms = AF_DAY_MS,
                               .learnt_ms = AF_DAY_MS,
                               .act = 7,
                               .target = 40000,
                               .count = 1,
                               .habit = 1,
                               .intensity = AF_AMOUNT_SCALE,
                               .lasts_by_gravity = true};

static af_stored_bond any_bond(size_t count)
{
    af_stored_bond any = {.bond = {.count = count, .traces = af_alloc(count * sizeof(af_trace))},
                          .accounts = af_accounts_table()};
    scramble(&any.bond.temper, sizeof(af_temper), 1 + roll(12));
    AF_EACH_TRACE (trace, &any.bond) {
        *trace = usual;
        scramble(trace, sizeof *trace, 1 + roll(12));
        af_account account = {0};
        scramble(&account, sizeof account, 2);
        account.hops = 1 + roll(AF_HOPS_MAX);
        for (size_t i = account.hops; i < AF_HOPS_MAX; i++)
            account.tellers[i] = 0;
        trace->account = roll(3) ? 0 : af_accounts_add(&any.accounts, &account);
    }
    return any;
}

static void any_bond_comes_back_bit_for_bit(void **state)
{
    (void)state;
    seed_dice(1);
    af_buffer room = {0};
    for (int i = 0; i < 5000; i++) {
        af_stored_bond given = any_bond(i % 500 ? roll(6) : 3000),
                       taken = {.accounts = af_accounts_table()};
        af_reader packed = af_bond_pack(&given.bond, &given.accounts, &room);
        uint8_t *exact = memcpy(af_alloc(packed.size + AF_PACKED_SLACK), packed.bytes, packed.size);
        assert_int_equal(af_packed_size(exact), packed.size);
        af_bond_room held = {0};
        af_bond_unpack(exact, &taken.bond, &held, &taken.accounts);
        assert_int_equal(taken.bond.count, given.bond.count);
        assert_memory_equal(&taken.bond.temper, &given.bond.temper, sizeof(af_temper));
        for (size_t at = 0; at < given.bond.count; at++) {
            const af_trace *was = &given.bond.traces[at], *is = &taken.bond.traces[at];
            assert_memory_equal(is, was, sizeof *is);
            assert_memory_equal(af_stored_account(&taken, is), af_stored_account(&given, was),
                                sizeof(af_account));
        }
        size_t unchanged = roll(given.bond.count + 1);
        for (size_t at = unchanged; at < given.bond.count; at++)
            held.extents[at].size *= roll(2);
        af_reader again =
            af_bond_repack(&taken.bond, exact, held.extents, unchanged, &taken.accounts, &room);
        assert_int_equal(again.size, packed.size);
        assert_memory_equal(again.bytes, exact, packed.size);
        free(held.extents);
        free(exact);
        af_stored_bond_free(&given);
        af_stored_bond_free(&taken);
    }
    af_buffer_free(&room);
}

static af_buffer entry_of_a_usual_wrong(void)
{
    af_trace wrong = usual;
    wrong.is_wrong = true;
    wrong.unanswered = wrong.unrepaired = AF_AMOUNT_SCALE;
    wrong.evidence = af_fine(-0.1234567);
    wrong.threat = af_coarse(0.0123);
    wrong.gravity = af_coarse(0.0456);
    wrong.heft = af_coarse(-3.21);
    wrong.lasts_ms = af_coarse(12.3 * AF_DAY_MS);
    wrong.felt = AF_EMOTION_REPROACH;
    wrong.felt_intensity = 77;
    af_buffer room = {0}, entry = {0};
    af_bond_entry_append(&entry, 5,
                         af_bond_pack(&(af_bond){.count = 1, .traces = &wrong}, NULL, &room).bytes);
    af_buffer_free(&room);
    return entry;
}

static void a_usual_memory_is_short(void **state)
{
    (void)state;
    af_buffer entry = entry_of_a_usual_wrong();
    assert_in_range(entry.size - sizeof(af_name), 1, 26);
    af_buffer_free(&entry);
}

static bool reads(const uint8_t *bytes, size_t size)
{
    af_stored_bond stored = {0};
    uint8_t *exact = af_copy(bytes, size);
    bool ok = af_bond_read(&stored, (af_reader){exact, size});
    af_stored_bond_free(&stored);
    free(exact);
    return ok;
}

static void a_bond_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    af_buffer entry = entry_of_a_usual_wrong();
    assert_true(reads(entry.bytes, entry.size));
    for (size_t size = 0; size < entry.size; size++)
        assert_false(reads(entry.bytes, size));
    /* Its head is made to agree, so only its trace runs over. */
    enum { HEAD_END = sizeof(af_name) + sizeof(uint16_t) };
    for (size_t size = HEAD_END + 1; size < entry.size; size++) {
        entry.bytes[sizeof(af_name)] = (size - HEAD_END) << 1;
        assert_false(reads(entry.bytes, size));
    }
    af_buffer_free(&entry);
}

static void the_portable_shuffle_does_as_the_processor_does(void **state)
{
    (void)state;
    for (int round = 0; round < 1000; round++) {
        af_words words = {any_word(), any_word(), any_word(), any_word()};
        af_bytes16 from = {0};
        for (size_t i = 0; i < sizeof from; i++)
            from[i] = roll(4) ? roll(sizeof from) : AF_SHUFFLE_ZERO;
        af_words quick = af_shuffle(words, from, af_can_shuffle()),
                 plain = af_shuffle_plainly(words, from);
        assert_memory_equal(&quick, &plain, sizeof quick);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bond_comes_back_bit_for_bit),
        cmocka_unit_test(a_usual_memory_is_short),
        cmocka_unit_test(a_bond_that_is_cut_short_is_refused),
        cmocka_unit_test(the_portable_shuffle_does_as_the_processor_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
