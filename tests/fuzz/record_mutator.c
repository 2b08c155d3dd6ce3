/* Changes an input of save.c by whole items, and keeps its sizes and counts right. Changes of
 * single bytes seldom make a world whose tables load and yet disagree. */
#include <string.h>

#include "core/base/noise.h"
#include "tests/fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t size_max);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed);

enum { DROP, RENUMBER, REPOINT, ENLARGE, SCRAMBLE, CHANGES, SMALL_ID_MAX = 48, GROWTH = 64 };

typedef struct {
    unsigned seed, rolls;
    uint32_t kind, place; /* Of the item to change. */
    uint32_t counts[AF_RECORD_KINDS];
    af_buffer out;
} mutation;

static uint32_t roll(mutation *m, size_t sides)
{
    return (uint32_t)(af_noise(m->seed, "", 0, m->rolls++) * (double)sides);
}

static void append_changed(mutation *m, uint32_t id, af_reader item)
{
    static const uint32_t extremes[] = {0xffffffff, 0x7fffffff, 0x7f7fffff, 0x7fc00000, 0x0fffffff};
    uint32_t change = roll(m, CHANGES);
    if (change == DROP) {
        m->counts[m->kind]--;
        return;
    }
    size_t begun = af_item_begin(&m->out, change == RENUMBER ? id ^ (1 + roll(m, 7)) : id);
    uint8_t *bytes = af_buffer_reserve(&m->out, item.size + GROWTH);
    size_t size = item.size;
    af_read(&item, bytes, size);
    uint32_t word =
        change == REPOINT ? roll(m, SMALL_ID_MAX) : extremes[roll(m, AF_COUNT(extremes))];
    if ((change == REPOINT || change == ENLARGE) && size >= sizeof word)
        memcpy(bytes + sizeof word * roll(m, size / sizeof word), &word, sizeof word);
    if (change == SCRAMBLE)
        size = LLVMFuzzerMutate(bytes, size, size + GROWTH);
    m->out.size += size;
    af_piece_end(&m->out, begun);
}

static void append_items(mutation *m, af_record record)
{
    af_reader item;
    for (uint32_t id; af_read_item(&record.content, &id, &item);) {
        if (m->counts[record.kind]++ == m->place && record.kind == m->kind) {
            m->place = UINT32_MAX;
            append_changed(m, id, item);
        } else {
            af_buffer_append(&m->out, &id, sizeof id);
            af_piece_append(&m->out, item.bytes, item.size);
        }
    }
}

static void append_records(mutation *m, af_reader records)
{
    size_t counts_at = 0;
    for (af_record record; af_read_record(&records, &record) && record.kind < AF_RECORD_KINDS;) {
        size_t begun = af_record_begin(&m->out, record.kind, record.page);
        if (record.kind != AF_RECORD_HEADER) {
            append_items(m, record);
        } else if (record.content.size == sizeof(af_stored_header)) {
            counts_at = begun + offsetof(af_stored_header, counts);
            af_buffer_append(&m->out, record.content.bytes, record.content.size);
        }
        af_piece_end(&m->out, begun);
    }
    if (counts_at)
        memcpy(m->out.bytes + counts_at, m->counts, sizeof m->counts);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed)
{
    mutation m = {.seed = seed}, survey = {.kind = AF_RECORD_HEADER};
    af_reader in = {bytes, size}, records;
    uint8_t way;
    if (!roll(&m, 8) || !af_read(&in, &way, 1) || !af_read_piece(&in, &records))
        return LLVMFuzzerMutate(bytes, size, size_max);
    append_records(&survey, records);
    af_buffer_free(&survey.out);
    do
        m.kind = roll(&m, AF_RECORD_KINDS);
    while (!survey.counts[m.kind] && roll(&m, 16));
    m.place = roll(&m, survey.counts[m.kind]);
    af_buffer_append(&m.out, &(uint8_t){roll(&m, 4) ? way : roll(&m, 256)}, 1);
    size_t begun = af_piece_begin(&m.out);
    append_records(&m, records);
    af_piece_end(&m.out, begun);
    af_buffer_append(&m.out, in.bytes, in.size);
    size = AF_LESSER(m.out.size, size_max);
    memcpy(bytes, m.out.bytes, size);
    af_buffer_free(&m.out);
    return size;
}
