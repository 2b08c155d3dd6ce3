/* A table of items that are found by id and never move. Items lie in pages, and a page knows
 * whether it has changed since the last snapshot.
 *
 * What is stored of an item may be changed only through af_table_edit. If a snapshot has yet
 * to write the item, that first saves a copy, so the snapshot sees the table as it was when
 * it began. */
#pragma once

#include "core/base/map.h"
#include "core/base/record.h"
#include "proto/wire/arena.h"

enum { AF_PAGE_SHIFT_MAX = 5 };

typedef struct {
    size_t item_size;
    unsigned page_shift;
    bool by_name; /* Each item lies under the id of a name. */
    void (*encode)(const void *owner, const void *item, af_buffer *out);
    /* Fills a zeroed item and enters it in the world's indexes; false if the bytes are wrong. */
    bool (*decode)(void *owner, uint32_t id, void *item, af_reader *in);
    /* Frees what an item owns when the whole world goes. May be NULL. */
    void (*destroy)(void *item);
    /* For af_table_edit_in_part: writes an item as it was when the snapshot began. False if it has
     * not changed so. May be NULL. */
    bool (*encode_past)(void *owner, uint32_t id, af_buffer *out);
} af_table_type;

typedef struct {
    uint8_t *items;
    uint32_t used; /* A bit for each item. */
    uint32_t changed : 1;
    uint32_t pending : 31; /* Its place among the table's pending pages, from 1; or 0. */
} af_page;

/* A page that the open snapshot has yet to write. */
typedef struct {
    uint32_t page;
    uint32_t untouched;          /* A bit for each item that is still as it was at the start. */
    struct af_item_copy *copies; /* Of the others, by id. */
} af_pending_page;

typedef struct af_table {
    AF_ARRAY(af_page) pages;
    size_t item_size;
    unsigned page_shift;
    uint32_t count;
    uint32_t end; /* Above every id. Id 0 is never used. */
    af_ids spare;

    /* For tables that are stored. */
    const af_table_type *type;
    af_record_kind kind;
    void *owner;                  /* Passed to the type's functions. */
    const struct af_table *names; /* Whose ids it takes, if the type is `by_name`. */
    af_buffer *records;           /* Of the open snapshot, which the tables of a world share. */
    bool changed;
    AF_ARRAY(af_pending_page) pending;
    af_arena copies; /* Of the pending items that have changed. */
} af_table;

static inline uint32_t af_table_place(const af_table *table, uint32_t id)
{
    return id & ((1u << table->page_shift) - 1);
}

static inline bool af_table_has(const af_table *table, uint32_t id)
{
    return id && id < table->end &&
           table->pages.items[id >> table->page_shift].used >> af_table_place(table, id) & 1;
}

/* Do not change what is stored of an item through this. */
static inline void *af_table_at(const af_table *table, uint32_t id)
{
    return table->pages.items[id >> table->page_shift].items +
           af_table_place(table, id) * table->item_size;
}

/* NULL if there is none. It is given the table's shape, so that the compiler can work with
 * constants. The sanitizers check that shape. */
static inline void *af_table_find(const af_table *table, uint32_t id, size_t item_size,
                                  unsigned page_shift)
{
    if (table->item_size != item_size || table->page_shift != page_shift)
        __builtin_unreachable();
    if (!af_table_has(table, id))
        return NULL;
    void *item = af_table_at(table, id);
    if (!item)
        __builtin_unreachable();
    return item;
}

/* NULL unless the open snapshot has yet to write that id's page. */
static inline af_pending_page *af_table_pending(const af_table *table, uint32_t id)
{
    uint32_t number = id >> table->page_shift,
             place = number < table->pages.count ? table->pages.items[number].pending : 0;
    return place ? &table->pending.items[place - 1] : NULL;
}

/* The slow path of af_table_edit. */
void af_table_mark(af_table *table, uint32_t id);

static inline void *af_table_edit(af_table *table, uint32_t id)
{
    const af_page *page = &table->pages.items[id >> table->page_shift];
    if (!page->changed || page->pending)
        af_table_mark(table, id);
    return af_table_at(table, id);
}

/* Marks an item as changed, and saves no copy. True if a snapshot has yet to write it: the caller
 * must then keep what it changes, for `encode_past`. */
static inline bool af_table_edit_in_part(af_table *table, uint32_t id)
{
    const af_pending_page *pending = af_table_pending(table, id);
    table->pages.items[id >> table->page_shift].changed = table->changed = true;
    return pending && pending->untouched >> af_table_place(table, id) & 1;
}

/* A table takes either ids of its own (add, drop) or another table's (put, clear). New items are
 * zeroed. Which id an item gets may differ after a restart, so no outcome may depend on it. */
uint32_t af_table_add(af_table *table);
void af_table_drop(af_table *table, uint32_t id);
void *af_table_put(af_table *table, uint32_t id);
void af_table_clear(af_table *table, uint32_t id);
/* The lowest id above `id` that is in use, or 0. */
uint32_t af_table_next(const af_table *table, uint32_t id);
#define AF_EACH_ID(id, table)                                                                      \
    for (uint32_t id = 0; ((id) = af_table_next(table, id));) /* NOLINT                            \
                                                               */
/* Adds empty pages until it has so many. */
void af_table_extend(af_table *table, size_t pages);
void af_table_free(af_table *table);

/* Makes pending the pages that have changed since the last snapshot that was not whole. If `whole`,
 * it makes all pending, and the changed ones still count as changed. */
void af_table_begin_snapshot(af_table *table, bool whole);
/* Encodes the lowest pending page; false if none is left. */
bool af_table_encode_pending(af_table *table);
/* Leaves the lowest pending page for the caller to write. False if there is none, or it has copies.
 */
bool af_table_pass_pending(af_table *table, af_pending_page *passed);
bool af_table_load(af_table *table, const af_record *record);
/* After loading a table with ids of its own. */
void af_table_find_spare(af_table *table);
