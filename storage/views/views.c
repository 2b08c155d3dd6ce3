#include "storage/views/views.h"

#include <assert.h>

#include "storage/views/model_rows.h"
#include "storage/views/row_kinds.h"

/* Names go first, so that no row is newer than the names that it refers to. Other text goes next,
 * since a purge waits for it. */
enum { URGENCY_LAG = -1, URGENCY_PLAIN, URGENCY_TEXT, URGENCY_NAMES };

enum { PAGES_PER_TURN = 32, ROWS_PER_CLEARING = 20000 };

/* The column `staleness`. An inexact page has a row that the views cannot keep up to date. Once
 * it is outdated, all of its rows are written again, whether or not its parts have changed. */
enum { PAGE_EXACT, PAGE_INEXACT, PAGE_OUTDATED };

/* What the rows of a part were made from, so that only those that changed are written again. */
typedef struct {
    uint64_t id, hash;
} part_hash;

typedef AF_ARRAY(part_hash) page_hashes;

void af_views_mark(af_database *database, int64_t key, int64_t since_wall_ms)
{
    uint32_t kind = af_key_record(key, (af_reader){0}).kind;
    int urgency = kind == AF_RECORD_NAMES      ? URGENCY_NAMES
                  : af_record_holds_text(kind) ? URGENCY_TEXT
                                               : URGENCY_PLAIN;
    if (af_row_kind_of(kind))
        AF_RUN(database, "INSERT OR IGNORE INTO shown_backlog VALUES (?, ?, ?)", AF_INT(key),
               AF_INT(urgency), AF_INT(since_wall_ms));
}

void af_views_mark_inexact(af_database *database, int64_t since_wall_ms)
{
    AF_RUN(database,
           "INSERT OR IGNORE INTO shown_backlog SELECT key, 0, ? FROM shown_pages WHERE staleness",
           AF_INT(since_wall_ms));
    AF_RUN(database, "UPDATE shown_pages SET staleness = ? WHERE staleness", AF_INT(PAGE_OUTDATED));
}

void af_views_note_lag(af_database *database, uint64_t world, int64_t since_wall_ms)
{
    int64_t key = af_record_key(world, AF_RECORD_HEADER, 0);
    if (since_wall_ms)
        AF_RUN(
            database,
            "INSERT OR REPLACE INTO shown_backlog SELECT ?, ?, ? FROM stored_worlds WHERE id = ?",
            AF_INT(key), AF_INT(URGENCY_LAG), AF_INT(since_wall_ms), AF_INT(world));
    else
        AF_RUN(database, "DELETE FROM shown_backlog WHERE key = ?", AF_INT(key));
}

static void clear_some(af_database *database, uint64_t world)
{
    int64_t last = AF_RUN(
        database, "SELECT who FROM shown_traces WHERE world = ? ORDER BY who LIMIT 1 OFFSET ?",
        AF_INT(world), AF_INT(ROWS_PER_CLEARING));
    if (!last) {
        last = INT64_MAX;
        AF_RUN(database, "DELETE FROM shown_dropped WHERE world = ?", AF_INT(world));
    }
    AF_RUN(database, "DELETE FROM shown_traces WHERE world = ? AND who <= ?", AF_INT(world),
           AF_INT(last));
    AF_RUN(database, "DELETE FROM shown_bonds WHERE world = ? AND who <= ?", AF_INT(world),
           AF_INT(last));
}

uint64_t af_views_last_dropped(af_database *database)
{
    return AF_RUN(database, "SELECT max(world) FROM shown_dropped");
}

bool af_views_clear_dropped(af_database *database)
{
    uint64_t world = af_views_last_dropped(database);
    if (world) {
        AF_RUN(database, "BEGIN IMMEDIATE");
        clear_some(database, world);
        AF_RUN(database, "COMMIT");
    }
    return world;
}

void af_views_drop(af_database *database, uint64_t world)
{
    AF_RUN(database, "DELETE FROM shown_pages WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    AF_RUN(database, "DELETE FROM shown_backlog WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    af_rows_drop(database, world);
    AF_RUN(database, "INSERT OR IGNORE INTO shown_dropped VALUES (?)", AF_INT(world));
    clear_some(database, world);
}

static void read_record(af_database *database, int64_t key, af_buffer *content)
{
    content->size = 0;
    sqlite3_stmt *row =
        AF_QUERY(database,
                 AF_FOR_RECORDS(af_key_record(key, (af_reader){0}).kind, "SELECT content FROM ",
                                " WHERE key = ?1 UNION ALL "
                                "SELECT filed(file, key) FROM stored_places WHERE key = ?1"),
                 AF_INT(key));
    while (af_database_step(database, row)) {
        af_reader bytes = af_column_bytes(row, 0);
        af_buffer_append(content, bytes.bytes, bytes.size);
    }
}

/* Marks every page of a world, as of its oldest mark, so that a sync waits for them all. */
static void mark_world(af_database *database, uint64_t world)
{
    int64_t since_wall_ms =
        AF_RUN(database, "SELECT min(since_wall_ms) FROM shown_backlog WHERE key BETWEEN ? AND ?",
               AF_KEYS_OF(world));
    sqlite3_stmt *pages = AF_QUERY(
        database, "SELECT key FROM shown_pages WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    while (af_database_step(database, pages))
        af_views_mark(database, sqlite3_column_int64(pages, 0), since_wall_ms);
}

static void enter_world(af_row_writer *writer, uint64_t world, int64_t wall_ms, af_buffer *content)
{
    read_record(writer->database, af_record_key(world, AF_RECORD_HEADER, 0), content);
    af_read(&(af_reader){content->bytes, content->size}, &writer->stored, sizeof writer->stored);
    writer->world = world;
    writer->model_hash =
        af_checksum(0, (af_reader){(const uint8_t *)&writer->stored.model, sizeof(af_model)});
    writer->now_ms = af_clock_read(&writer->stored.header, wall_ms);
    /* A new model changes the curves of rows whose records have not changed. */
    if (af_model_rows_write(writer))
        mark_world(writer->database, world);
}

/* A row of shown_pages. */
typedef struct {
    int64_t snapshot;
    int staleness;
    page_hashes hashes;
} shown_page;

static shown_page read_page(af_database *database, int64_t key)
{
    shown_page page = {0};
    sqlite3_stmt *row = AF_QUERY(
        database, "SELECT snapshot, staleness, hashes FROM shown_pages WHERE key = ?", AF_INT(key));
    while (af_database_step(database, row)) {
        page.snapshot = sqlite3_column_int64(row, 0);
        page.staleness = sqlite3_column_int(row, 1);
        af_reader bytes = af_column_bytes(row, 2);
        page.hashes.items = af_copy(bytes.bytes, bytes.size);
        page.hashes.count = page.hashes.capacity = bytes.size / sizeof(part_hash);
    }
    return page;
}

#define HASHES(hashes) AF_BLOB((hashes).items, (hashes).count * sizeof(part_hash))

/* Another page has replaced the rows of this part. By the time that this page is next written it
 * may hold the part again, unchanged, so the hash is cleared to make sure that the rows are
 * written. */
static void forget_part(af_database *database, int64_t key, uint64_t id)
{
    page_hashes hashes = read_page(database, key).hashes;
    AF_EACH (part, &hashes)
        part->hash = part->id == id ? 0 : part->hash;
    AF_RUN(database, "UPDATE shown_pages SET hashes = ? WHERE key = ?", HASHES(hashes),
           AF_INT(key));
    free(hashes.items);
}

static af_row_parts split(const af_row_kind *kind, af_reader content)
{
    af_row_parts parts = {0};
    af_reader item;
    for (uint32_t id; af_read_item(&content, &id, &item);) {
        if (kind->split)
            kind->split(id, item, &parts);
        else
            AF_PUSH(&parts) = (af_row_part){id, item};
    }
    return parts;
}

/* Takes the page's rows from `old` to `content`, and fills in its new hashes. Given a slice, it may
 * stop halfway, and then returns false: one page can hold thousands of rows. */
static bool write_changes(af_row_writer *writer, af_reader content, const shown_page *page,
                          const af_views_slice *slice, page_hashes *new)
{
    const af_row_kind *kind = af_row_kind_of(af_key_record(writer->page, content).kind);
    const page_hashes *old = &page->hashes;
    bool all = page->staleness == PAGE_OUTDATED, is_cut = false, has_written = false;
    af_row_parts parts = split(kind, content);
    size_t at = 0;
    AF_EACH (part, &parts) {
        if ((is_cut = has_written && slice && !all && slice->enough(slice->context)))
            break;
        for (; at < old->count && old->items[at].id < part->id; at++)
            kind->erase(writer, old->items[at].id);
        uint64_t hash = af_checksum(writer->model_hash, part->bytes);
        bool known = at < old->count && old->items[at].id == part->id;
        writer->taken_from = 0;
        if ((has_written = all || !known || old->items[at].hash != hash))
            kind->write(writer, part->id, part->bytes);
        if (writer->taken_from)
            forget_part(writer->database, writer->taken_from, part->id);
        at += known;
        AF_PUSH(new) = (part_hash){part->id, hash};
    }
    for (; at < old->count; at++) {
        if (is_cut)
            AF_PUSH(new) = old->items[at];
        else
            kind->erase(writer, old->items[at].id);
    }
    free(parts.items);
    return !is_cut;
}

/* A page that is half written keeps its old snapshot, which hides the rows of newer names. */
static void update_page(af_row_writer *writer, int64_t key, af_reader content,
                        const af_views_slice *slice)
{
    af_database *database = writer->database;
    shown_page old = read_page(database, key);
    page_hashes new = {0};
    writer->page = key;
    writer->is_inexact = old.staleness == PAGE_INEXACT;
    bool is_whole = write_changes(writer, content, &old, slice, &new);
    if (new.count)
        AF_RUN(database, "INSERT OR REPLACE INTO shown_pages VALUES (?, ?, ?, ?)", AF_INT(key),
               AF_INT(is_whole ? (int64_t)writer->stored.header.snapshots : old.snapshot),
               AF_INT(writer->is_inexact), HASHES(new));
    else
        AF_RUN(database, "DELETE FROM shown_pages WHERE key = ?", AF_INT(key));
    if (is_whole)
        AF_RUN(database, "DELETE FROM shown_backlog WHERE key = ?", AF_INT(key));
    free(old.hashes.items);
    free(new.items);
}

/* 0 if it has none so urgent. */
static int64_t next_page(af_database *database, uint64_t world, int urgency)
{
    return AF_RUN(
        database,
        "SELECT key FROM shown_backlog INDEXED BY shown_backlog_world WHERE key >> 34 = ? "
        "AND urgency >= ? ORDER BY urgency DESC, since_wall_ms, key LIMIT 1",
        AF_INT(world), AF_INT(urgency));
}

/* With a slice, that is one turn. Without, it is all the pages that hold text. */
static void update_world(af_database *database, uint64_t world, int64_t wall_ms,
                         const af_views_slice *slice)
{
    af_row_writer writer = {.database = database};
    af_buffer content = {0};
    int64_t key;
    for (int pages = 0; (key = next_page(database, world, slice ? URGENCY_PLAIN : URGENCY_TEXT));) {
        if (!writer.world)
            enter_world(&writer, world, wall_ms, &content);
        read_record(database, key, &content);
        update_page(&writer, key, (af_reader){content.bytes, content.size}, slice);
        if (slice && (++pages == PAGES_PER_TURN || slice->enough(slice->context)))
            break;
    }
    af_buffer_free(&content);
    af_buffer_free(&writer.text);
}

/* The next with marked records, round and round; 0 if there is none. */
static uint64_t next_world(af_database *database, uint64_t after)
{
    int64_t key = AF_RUN(database,
                         "SELECT key FROM shown_backlog WHERE key >= ? AND +urgency >= 0 "
                         "ORDER BY key LIMIT 1",
                         AF_INT(af_record_key(after + 1, 0, 0)));
    return key || !after ? af_key_world(key) : next_world(database, 0);
}

bool af_views_advance(af_database *database, int64_t wall_ms, af_views_slice *slice,
                      af_error *error)
{
    assert(database->failed || sqlite3_get_autocommit(database->sqlite));
    af_database_count_writes(database);
    AF_RUN(database, "BEGIN IMMEDIATE");
    while (!slice->enough(slice->context) && (slice->world = next_world(database, slice->world)))
        update_world(database, slice->world, wall_ms, slice);
    AF_RUN(database, "COMMIT");
    slice->bytes = af_database_count_writes(database);
    slice->oldest_wall_ms = INT64_MAX;
    for (int urgency = URGENCY_PLAIN; urgency <= URGENCY_NAMES; urgency++) {
        int64_t since =
            AF_RUN(database, "SELECT min(since_wall_ms) FROM shown_backlog WHERE urgency = ?",
                   AF_INT(urgency));
        if (since)
            slice->oldest_wall_ms = AF_LESSER(since, slice->oldest_wall_ms);
    }
    return af_database_ok(database, error);
}

int64_t af_views_oldest_mark(af_database *database, uint64_t world)
{
    int64_t since = AF_RUN(
        database,
        "SELECT min(since_wall_ms) FROM shown_backlog WHERE key BETWEEN ? AND ? AND +urgency >= 0",
        AF_KEYS_OF(world));
    return since ? since : INT64_MAX;
}

void af_views_update_texts(af_database *database, uint64_t world, int64_t wall_ms)
{
    update_world(database, world, wall_ms, NULL);
}
