/* Worlds to records and back. */
#include "core/cut.h"

#include "core/groups.h"
#include "core/mind.h"
#include "core/sound.h"

void af_cut_begin(af_world *world, bool whole)
{
    af_stored_header stored = {0};
    world->header.cuts++;
    stored.header = world->header;
    stored.model = world->definition->model;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        stored.counts[kind] = world->tables[kind]->count;
    size_t record = af_record_begin(&world->cut.open, AF_RECORD_HEADER, 0);
    af_buffer_append(&world->cut.open, &stored, sizeof stored);
    af_piece_end(&world->cut.open, record);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        af_table_cut(world->tables[kind], whole);
}

bool af_cut_take(af_world *world, size_t size, af_buffer *records)
{
    af_cutting *cut = &world->cut;
    int kind = AF_RECORD_NAMES;
    while (kind < AF_RECORD_KINDS && cut->open.size < size)
        kind += !af_table_pay(world->tables[kind]);
    *records = cut->open;
    cut->open = (af_buffer){0};
    if (kind < AF_RECORD_KINDS)
        af_buffer_reserve(&cut->open, size + size / 8);
    else
        af_arena_free(&cut->copies);
    return kind == AF_RECORD_KINDS;
}

void af_cut_again(af_world *world)
{
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        for (size_t page = 0; page < world->tables[kind]->pages.count; page++)
            af_table_mark(world->tables[kind], page << world->tables[kind]->page_shift);
}

bool af_world_load(af_world *world, const af_record *record)
{
    if (record->kind >= AF_RECORD_KINDS)
        return false;
    if (record->kind != AF_RECORD_HEADER) {
        af_table *table = world->tables[record->kind];
        world->unloaded += table->count;
        bool ok = af_table_load(table, record);
        world->unloaded -= table->count;
        return ok;
    }
    af_stored_header stored;
    af_reader content = record->content;
    if (!af_read(&content, &stored, sizeof stored) || content.size ||
        !af_header_is_sound(&stored.header))
        return false;
    world->header = stored.header;
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        world->unloaded += stored.counts[kind];
    return true;
}

bool af_world_finish_load(af_world *world)
{
    if (world->unloaded || !world->definitions.count || !af_groups_are_whole(world))
        return false;
    af_minds_order_shelves(world);
    af_names_sweep(&world->names);
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        if (!world->tables[kind]->type->by_name)
            af_table_find_spare(world->tables[kind]);
    return true;
}
