#include "core/base/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };
#define ID_MAX (1u << 30)

typedef struct af_item_copy {
    struct af_item_copy *next;
    uint32_t id, size;
    uint8_t bytes[];
} item_copy;

static void encode_item(const af_table *table, uint32_t id)
{
    size_t item = af_item_begin(table->records, id);
    if (!table->type->encode_past || !table->type->encode_past(table->owner, id, table->records))
        table->type->encode(table->owner, af_table_at(table, id), table->records);
    af_piece_end(table->records, item);
}

/* The end of the snapshot's buffer serves as scratch space, since the size is not known yet. */
static void copy_item(af_table *table, af_pending_page *pending, uint32_t id)
{
    af_buffer *out = table->records;
    size_t start = out->size;
    item_copy **place = &pending->copies;
    while (*place && (*place)->id < id)
        place = &(*place)->next;
    af_buffer_reserve(out, sizeof(item_copy));
    out->size += sizeof(item_copy);
    encode_item(table, id);
    item_copy *copy = af_arena_copy(&table->copies, out->bytes + start, out->size - start);
    *copy = (item_copy){*place, id, out->size - start - sizeof *copy};
    *place = copy;
    out->size = start;
}

void af_table_mark(af_table *table, uint32_t id)
{
    assert(id >> table->page_shift < table->pages.count);
    af_page *page = &table->pages.items[id >> table->page_shift];
    af_pending_page *pending = af_table_pending(table, id);
    uint32_t bit = 1u << af_table_place(table, id);
    if (pending && pending->untouched & bit) {
        pending->untouched &= ~bit;
        copy_item(table, pending, id);
    }
    page->changed = true;
    table->changed = true;
}

void af_table_extend(af_table *table, size_t pages)
{
    while (table->pages.count < pages)
        AF_PUSH(&table->pages) = (af_page){0};
}

static af_page *make_page(af_table *table, uint32_t id)
{
    af_table_extend(table, (id >> table->page_shift) + 1);
    table->end = AF_GREATER(table->end, id + 1);
    af_page *page = &table->pages.items[id >> table->page_shift];
    if (!page->items)
        page->items = af_alloc_aligned(table->item_size << table->page_shift, CACHE_LINE_BYTES);
    return page;
}

static void *occupy(af_table *table, af_page *page, uint32_t id)
{
    page->used |= 1u << af_table_place(table, id);
    table->count++;
    return af_table_at(table, id);
}

void *af_table_put(af_table *table, uint32_t id)
{
    assert(id && !af_table_has(table, id));
    af_page *page = make_page(table, id);
    af_table_edit(table, id);
    return occupy(table, page, id);
}

void af_table_clear(af_table *table, uint32_t id)
{
    assert(af_table_has(table, id));
    memset(af_table_edit(table, id), 0, table->item_size);
    table->pages.items[id >> table->page_shift].used &= ~(1u << af_table_place(table, id));
    table->count--;
}

uint32_t af_table_add(af_table *table)
{
    uint32_t id =
        table->spare.count ? table->spare.items[--table->spare.count] : AF_GREATER(table->end, 1);
    af_table_put(table, id);
    return id;
}

void af_table_drop(af_table *table, uint32_t id)
{
    af_table_clear(table, id);
    AF_PUSH(&table->spare) = id;
}

uint32_t af_table_next(const af_table *table, uint32_t id)
{
    for (id++; id < table->end; id = ((id >> table->page_shift) + 1) << table->page_shift) {
        uint32_t later =
            table->pages.items[id >> table->page_shift].used >> af_table_place(table, id);
        if (later)
            return id + __builtin_ctz(later);
    }
    return 0;
}

void af_table_free(af_table *table)
{
    if (table->type && table->type->destroy)
        AF_EACH_ID (id, table)
            table->type->destroy(af_table_at(table, id));
    AF_EACH (page, &table->pages)
        free(page->items);
    free(table->pages.items);
    free(table->spare.items);
    free(table->pending.items);
    af_arena_free(&table->copies);
}

void af_table_begin_snapshot(af_table *table, bool whole)
{
    assert(!table->pending.count);
    /* From the last page down, since they are encoded from the end of the list. */
    for (size_t number = table->pages.count; number-- > 0 && (whole || table->changed);) {
        af_page *page = &table->pages.items[number];
        if (whole ? page->used : page->changed) {
            AF_PUSH(&table->pending) = (af_pending_page){number, page->used, NULL};
            page->pending = table->pending.count;
            page->changed &= whole;
        }
    }
    table->changed &= whole;
}

bool af_table_encode_pending(af_table *table)
{
    if (!table->pending.count) {
        af_arena_free(&table->copies);
        return false;
    }
    af_pending_page pending = table->pending.items[--table->pending.count];
    af_buffer *out = table->records;
    size_t record = af_record_begin(out, table->kind, pending.page);
    while (pending.untouched || pending.copies) {
        uint32_t id = pending.untouched
                          ? pending.page << table->page_shift | __builtin_ctz(pending.untouched)
                          : UINT32_MAX;
        if (pending.copies && pending.copies->id < id) {
            af_buffer_append(out, pending.copies->bytes, pending.copies->size);
            pending.copies = pending.copies->next;
        } else {
            encode_item(table, id);
            pending.untouched &= pending.untouched - 1;
        }
    }
    af_piece_end(out, record);
    table->pages.items[pending.page].pending = 0;
    return true;
}

bool af_table_pass_pending(af_table *table, af_pending_page *passed)
{
    if (!table->pending.count || table->pending.items[table->pending.count - 1].copies)
        return false;
    *passed = table->pending.items[--table->pending.count];
    table->pages.items[passed->page].pending = 0;
    return true;
}

bool af_table_load(af_table *table, const af_record *record)
{
    assert(table->type && !table->pending.count);
    af_reader content = record->content, item;
    uint32_t last = table->type->by_name ? table->names->end : ID_MAX;
    for (uint32_t id; content.size;) {
        if (!af_read_item(&content, &id, &item) || !id || id > last ||
            id >> table->page_shift != record->page || af_table_has(table, id))
            return false;
        if (!table->type->decode(table->owner, id, occupy(table, make_page(table, id), id),
                                 &item) ||
            item.size)
            return false;
    }
    return true;
}

void af_table_find_spare(af_table *table)
{
    table->spare.count = 0;
    for (uint32_t id = table->end; id-- > 1;)
        if (!af_table_has(table, id))
            AF_PUSH(&table->spare) = id;
}
