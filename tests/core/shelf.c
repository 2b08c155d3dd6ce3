#include "tests/core/shelf.h"

#include <string.h>

#include "tests/core/fixture.h"

bool shelf_take(shelf *store, af_world *source, size_t size)
{
    af_buffer taken;
    bool last = af_snapshot_take(source, size, &taken);
    af_reader records = {af_arena_copy(&arena, taken.bytes, taken.size), taken.size};
    af_buffer_free(&taken);
    for (af_record record; af_read_record(&records, &record);) {
        assert_in_range(record.page, 0, SHELF_PAGES - 1);
        store->pages[record.kind][record.page] = record.content;
        store->received[record.kind]++;
    }
    return last;
}

void shelf_cut(shelf *store, af_world *source, bool whole)
{
    af_snapshot_begin(source, whole);
    assert_true(shelf_take(store, source, SIZE_MAX));
}

size_t shelf_items(const shelf *store, af_record_kind kind)
{
    size_t count = 0;
    for (size_t page = 0; page < SHELF_PAGES; page++) {
        af_reader content = store->pages[kind][page], item;
        for (uint32_t id; af_read_item(&content, &id, &item);)
            count++;
    }
    return count;
}

bool shelf_holds(const shelf *store, const char *text)
{
    for (size_t kind = 0; kind < AF_RECORD_KINDS; kind++) {
        for (size_t page = 0; page < SHELF_PAGES; page++) {
            /* Item by item, or "wolf" before the id 49 would read as "wolf1". */
            af_reader content = store->pages[kind][page], item;
            for (uint32_t id; af_read_item(&content, &id, &item);)
                if (item.size && memmem(item.bytes, item.size, text, strlen(text)))
                    return true;
        }
    }
    return false;
}

af_world *shelf_load(const shelf *store)
{
    af_world *loaded = new_world();
    bool ok = true;
    for (uint32_t kind = 0; kind < AF_RECORD_KINDS; kind++)
        for (uint32_t page = 0; ok && page < SHELF_PAGES; page++)
            ok = !store->pages[kind][page].size ||
                 af_world_load(loaded, &(af_record){kind, page, store->pages[kind][page]});
    if (ok && af_world_finish_load(loaded))
        return loaded;
    af_world_destroy(loaded);
    return NULL;
}

void reload(void)
{
    shelf store = {0};
    shelf_cut(&store, world, true);
    af_world *loaded = shelf_load(&store);
    assert_non_null(loaded);
    af_world_destroy(world);
    world = loaded;
}
