#include "core/commands/load.h"

#include "core/world/bonds.h"
#include "core/world/clock.h"
#include "core/world/groups.h"
#include "core/world/saving/snapshot.h"
#include "core/world/validation.h"

static bool header_is_valid(const af_header *header)
{
    return header->anchor_ms >= 0 && header->anchor_ms <= AF_TIME_MS_MAX &&
           af_time_is_valid(header->wall_ms) && af_time_is_valid(header->anchor_wall_ms) &&
           af_time_is_valid(header->expires_ms) && af_time_is_valid(header->created_wall_ms) &&
           af_time_is_valid(header->forgotten_wall_ms) &&
           af_is_within(header->scale, AF_CLOCK_SCALE_MIN, AF_CLOCK_SCALE_MAX) &&
           header->now_ms >= 0 && header->now_ms <= af_clock_read(header, 0);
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
        !header_is_valid(&stored.header))
        return false;
    world->header = stored.header;
    world->names.snapshots = stored.header.snapshots;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        world->records.unloaded += stored.counts[kind];
    return true;
}

bool af_world_finish_load(af_world *world)
{
    if (world->records.unloaded || !world->definitions.count || !af_groups_are_whole(world) ||
        !af_stores_order_shelves(world))
        return false;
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
    return af_world_load_pieces_by(world, pieces, count, af_world_load);
}

bool af_world_load_pieces_by(af_world *world, const af_reader *pieces, size_t count,
                             af_record_loader *load)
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
            ok = ok && load(world, &next->record);
    free(records.items);
    return ok && af_world_finish_load(world);
}
