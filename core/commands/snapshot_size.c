#include "core/commands/snapshot_size.h"

#include "core/world/types/state.h"

enum { SAMPLES = 8, ITEM_HEAD_BYTES = 8 };

static uint64_t estimate_table(const af_table *table, bool whole, af_buffer *scratch)
{
    uint64_t pages = 0, items = 0, samples = 0, sampled_bytes = 0;
    AF_EACH (page, &table->pages) {
        if (page->used && (whole || page->changed)) {
            pages++;
            items += (unsigned)__builtin_popcount(page->used);
        }
    }
    for (size_t number = 0, seen = 0; samples < AF_LESSER(pages, SAMPLES); number++) {
        const af_page *page = &table->pages.items[number];
        if (!page->used || !(whole || page->changed) || seen++ < samples * pages / SAMPLES)
            continue;
        uint32_t id = number << table->page_shift | __builtin_ctz(page->used);
        scratch->size = 0;
        table->type->encode(table->owner, af_table_at(table, id), scratch);
        sampled_bytes += ITEM_HEAD_BYTES + scratch->size;
        samples++;
    }
    return samples ? items * sampled_bytes / samples : 0;
}

uint64_t af_snapshot_estimate(const af_world *world, bool whole)
{
    uint64_t bytes = 0;
    af_buffer scratch = {0};
    for (int kind = AF_RECORD_NAMES; kind < AF_RECORD_KINDS; kind++)
        if (whole || world->records.tables[kind]->changed)
            bytes += estimate_table(world->records.tables[kind], whole, &scratch);
    af_buffer_free(&scratch);
    return bytes;
}
