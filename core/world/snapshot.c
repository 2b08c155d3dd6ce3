/* Worlds to records and back. */
#include "core/world/snapshot.h"

#include "core/world/bonds.h"
#include "core/world/groups.h"
#include "core/world/validation.h"

void af_snapshot_begin(af_world *world, bool whole)
{
    af_stored_header stored = {0};
    world->names.snapshots = ++world->header.snapshots;
    stored.header = world->header;
    stored.model = world->definition->model;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        stored.counts[kind] = world->records.tables[kind]->count;
    size_t record = af_record_begin(&world->records.snapshot.open, AF_RECORD_HEADER, 0);
    af_buffer_append(&world->records.snapshot.open, &stored, sizeof stored);
    af_piece_end(&world->records.snapshot.open, record);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_begin_snapshot(world->records.tables[kind], whole);
}

bool af_snapshot_take(af_world *world, size_t size, af_buffer *records)
{
    af_open_snapshot *cut = &world->records.snapshot;
    int kind = AF_RECORD_NAMES;
    while (kind < AF_RECORD_KINDS && cut->open.size < size)
        kind += !af_table_encode_pending(world->records.tables[kind]);
    *records = cut->open;
    cut->open = (af_buffer){0};
    if (kind < AF_RECORD_KINDS)
        af_buffer_reserve(&cut->open, size + size / 8);
    else
        af_arena_free(&cut->copies);
    return kind == AF_RECORD_KINDS;
}

void af_snapshot_again(af_world *world)
{
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        for (size_t page = 0; page < world->records.tables[kind]->pages.count; page++)
            af_table_mark(world->records.tables[kind],
                          page << world->records.tables[kind]->page_shift);
}

bool af_world_load(af_world *world, const af_record *record)
{
    if (record->kind >= AF_RECORD_KINDS)
        return false;
    if (record->kind != AF_RECORD_HEADER) {
        af_table *table = world->records.tables[record->kind];
        world->records.unloaded += table->count;
        bool ok = af_table_load(table, record);
        world->records.unloaded -= table->count;
        return ok;
    }
    af_stored_header stored;
    af_reader content = record->content;
    if (!af_read(&content, &stored, sizeof stored) || content.size ||
        !af_header_is_valid(&stored.header))
        return false;
    world->header = stored.header;
    world->names.snapshots = stored.header.snapshots;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        world->records.unloaded += stored.counts[kind];
    return true;
}

bool af_world_finish_load(af_world *world)
{
    if (world->records.unloaded || !world->definitions.count || !af_groups_are_whole(world))
        return false;
    af_bonds_order_shelves(world);
    af_names_sweep(&world->names);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        if (!world->records.tables[kind]->type->by_name)
            af_table_find_spare(world->records.tables[kind]);
    return true;
}

typedef struct {
    af_record record;
    size_t order;
} found_record;

static uint64_t page_of(const found_record *found)
{
    return (uint64_t)found->record.kind << 32 | found->record.page;
}

static int compare_newest_first(const void *a, const void *b)
{
    const found_record *first = a, *second = b;
    return page_of(first) != page_of(second) ? AF_ORDER(page_of(first), page_of(second))
                                             : AF_ORDER(second->order, first->order);
}

bool af_world_load_pieces(af_world *world, const af_reader *pieces, size_t count)
{
    AF_ARRAY(found_record) records = {0};
    for (size_t i = 0, order = 0; i < count; i++) {
        af_record record;
        for (af_reader piece = pieces[i]; af_read_record(&piece, &record);)
            AF_PUSH(&records) = (found_record){record, order++};
    }
    AF_SORT(&records, compare_newest_first);
    bool ok = true;
    AF_EACH (next, &records)
        if (next == records.items || page_of(next) != page_of(next - 1))
            ok = ok && af_world_load(world, &next->record);
    free(records.items);
    return ok && af_world_finish_load(world);
}
