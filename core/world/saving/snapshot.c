#include "core/world/saving/snapshot.h"

#include <assert.h>

#include "core/world/store/loans.h"
#include "core/world/store/pasts.h"

enum { ROOM_BYTES_MAX = 2 << 20 };

void af_snapshot_begin(af_world *world, bool whole)
{
    assert(!world->touched.list.count);
    af_stored_header stored = {0};
    world->names.snapshots = ++world->header.snapshots;
    stored.header = world->header;
    stored.model = world->definition->model;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        stored.counts[kind] = world->records.tables[kind]->count;
    size_t record = af_record_begin(&world->records.snapshot, AF_RECORD_HEADER, 0);
    af_buffer_append(&world->records.snapshot, &stored, sizeof stored);
    af_piece_end(&world->records.snapshot, record);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_begin_snapshot(world->records.tables[kind], whole);
}

bool af_snapshot_take(af_world *world, size_t size, af_buffer *records)
{
    if (af_loan_is_unread(world)) {
        *records = (af_buffer){0};
        af_buffer_reserve(records, AF_LESSER(size + size / 8, ROOM_BYTES_MAX));
        af_loan_read(world, size, records);
        return false;
    }
    af_buffer *open = &world->records.snapshot;
    int kind = AF_RECORD_NAMES;
    while (kind < AF_RECORD_KINDS && open->size < size)
        kind += !af_table_encode_pending(world->records.tables[kind]);
    *records = *open;
    *open = (af_buffer){0};
    if (kind < AF_RECORD_KINDS)
        af_buffer_reserve(open, size + size / 8);
    af_snapshot_end_loan(world);
    return kind == AF_RECORD_KINDS;
}

bool af_snapshot_lend(af_world *world, size_t bonds)
{
    if (af_loan_is_unread(world))
        return false;
    af_snapshot_end_loan(world);
    bool is_their_turn = !world->records.snapshot.size;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_BOND_STORES; kind++)
        is_their_turn &= !world->records.tables[kind]->pending.count;
    return is_their_turn && af_loan_make(world, bonds);
}

bool af_snapshot_has_loan(const af_world *world)
{
    return af_loan_is_unread(world);
}

void af_snapshot_end_loan(af_world *world)
{
    assert(!af_loan_is_unread(world));
    af_loan_take_back(world);
    af_pasts_tidy(world);
}

void af_snapshot_again(af_world *world)
{
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        for (size_t page = 0; page < world->records.tables[kind]->pages.count; page++)
            af_table_mark(world->records.tables[kind],
                          page << world->records.tables[kind]->page_shift);
}
