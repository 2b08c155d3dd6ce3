#include "core/world/saving/snapshot.h"

#include <assert.h>

#include "core/world/types/state.h"

void af_snapshot_begin(af_world *world, bool whole)
{
    assert(!world->touched.list.count);
    af_stored_header stored = {0};
    world->names.snapshots = ++world->header.snapshots;
    stored.header = world->header;
    stored.model = world->definition->model;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        stored.counts[kind] = world->records.tables[kind]->count;
    size_t record = af_record_begin(&world->records.snapshot.records, AF_RECORD_HEADER, 0);
    af_buffer_append(&world->records.snapshot.records, &stored, sizeof stored);
    af_piece_end(&world->records.snapshot.records, record);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_begin_snapshot(world->records.tables[kind], whole);
}

bool af_snapshot_take(af_world *world, size_t size, af_buffer *records)
{
    af_open_snapshot *snapshot = &world->records.snapshot;
    int kind = AF_RECORD_NAMES;
    while (kind < AF_RECORD_KINDS && snapshot->records.size < size)
        kind += !af_table_encode_pending(world->records.tables[kind]);
    *records = snapshot->records;
    snapshot->records = (af_buffer){0};
    if (kind < AF_RECORD_KINDS)
        af_buffer_reserve(&snapshot->records, size + size / 8);
    else
        af_arena_free(&snapshot->copies);
    return kind == AF_RECORD_KINDS;
}

void af_snapshot_again(af_world *world)
{
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        for (size_t page = 0; page < world->records.tables[kind]->pages.count; page++)
            af_table_mark(world->records.tables[kind],
                          page << world->records.tables[kind]->page_shift);
}
