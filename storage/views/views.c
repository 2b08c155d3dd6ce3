#include "storage/views/views.h"

#include <assert.h>

#include "storage/views/model_rows.h"
#include "storage/views/row_kinds.h"

/* Names go first, so that no row is newer than the names that it refers to. Other text goes next,
 * since a purge waits for it. */
enum { URGENCY_PLAIN, URGENCY_TEXT, URGENCY_NAMES };

/* The column `staleness`. An inexact page has a row that the views cannot keep up to date. Once
 * it is outdated, all of its rows are written again, whether or not its parts have changed. */
enum { PAGE_EXACT, PAGE_INEXACT, PAGE_OUTDATED };

/* What the rows of a part were made from, so that only those that changed are written again. */
typedef struct {
    uint64_t id, hash;
} part_hash;

typedef AF_ARRAY(part_hash) page_hashes;

#define KEYS_OF(world)                                                                             \
    AF_INT(af_record_key(world, 0, 0)), AF_INT(af_record_key((world) + 1, 0, 0) - 1)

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

void af_views_drop(af_database *database, uint64_t world)
{
    AF_RUN(database, "DELETE FROM shown_pages WHERE key BETWEEN ? AND ?", KEYS_OF(world));
    AF_RUN(database, "DELETE FROM shown_backlog WHERE key BETWEEN ? AND ?", KEYS_OF(world));
    af_rows_drop(database, world);
}

static void read_record(af_database *database, int64_t key, af_buffer *content)
{
    content->size = 0;
    sqlite3_stmt *row = AF_QUERY(database,
                                 AF_FOR_RECORDS(af_key_record(key, (af_reader){0}).kind,
                                                "SELECT content FROM ", " WHERE key = ?"),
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
               KEYS_OF(world));
    sqlite3_stmt *pages =
        AF_QUERY(database, "SELECT key FROM shown_pages WHERE key BETWEEN ? AND ?", KEYS_OF(world));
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

/* Returns the page's staleness. */
static int read_hashes(af_database *database, int64_t key, page_hashes *hashes)
{
    int staleness = PAGE_EXACT;
    sqlite3_stmt *row =
        AF_QUERY(database, "SELECT staleness, hashes FROM shown_pages WHERE key = ?", AF_INT(key));
    while (af_database_step(database, row)) {
        staleness = sqlite3_column_int(row, 0);
        af_reader bytes = af_column_bytes(row, 1);
        hashes->items = af_copy(bytes.bytes, bytes.size);
        hashes->count = hashes->capacity = bytes.size / sizeof(part_hash);
    }
    return staleness;
}

#define HASHES(hashes) AF_BLOB((hashes).items, (hashes).count * sizeof(part_hash))

/* Another page has replaced the rows of this part. By the time that this page is next written it
 * may hold the part again, unchanged, so the hash is cleared to make sure that the rows are
 * written. */
static void forget_part(af_database *database, int64_t key, uint64_t id)
{
    page_hashes hashes = {0};
    read_hashes(database, key, &hashes);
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

/* Takes the page's rows from `old` to `content`, and returns its new hashes. */
static page_hashes write_changes(af_row_writer *writer, af_reader content, const page_hashes *old,
                                 bool all)
{
    const af_row_kind *kind = af_row_kind_of(af_key_record(writer->page, content).kind);
    af_row_parts parts = split(kind, content);
    page_hashes new = {0};
    size_t at = 0;
    AF_EACH (part, &parts) {
        for (; at < old->count && old->items[at].id < part->id; at++)
            kind->erase(writer, old->items[at].id);
        uint64_t hash = af_checksum(writer->model_hash, part->bytes);
        bool known = at < old->count && old->items[at].id == part->id;
        writer->taken_from = 0;
        if (all || !known || old->items[at].hash != hash)
            kind->write(writer, part->id, part->bytes);
        if (writer->taken_from)
            forget_part(writer->database, writer->taken_from, part->id);
        at += known;
        AF_PUSH(&new) = (part_hash){part->id, hash};
    }
    for (; at < old->count; at++)
        kind->erase(writer, old->items[at].id);
    free(parts.items);
    return new;
}

static void update_page(af_row_writer *writer, int64_t key, af_reader content)
{
    af_database *database = writer->database;
    page_hashes old = {0};
    int staleness = read_hashes(database, key, &old);
    writer->page = key;
    writer->is_inexact = staleness == PAGE_INEXACT;
    page_hashes new = write_changes(writer, content, &old, staleness == PAGE_OUTDATED);
    if (new.count)
        AF_RUN(database, "INSERT OR REPLACE INTO shown_pages VALUES (?, ?, ?, ?)", AF_INT(key),
               AF_INT(writer->stored.header.snapshots), AF_INT(writer->is_inexact), HASHES(new));
    else
        AF_RUN(database, "DELETE FROM shown_pages WHERE key = ?", AF_INT(key));
    AF_RUN(database, "DELETE FROM shown_backlog WHERE key = ?", AF_INT(key));
    free(old.items);
    free(new.items);
}

bool af_views_advance(af_database *database, int64_t wall_ms, bool (*enough)(void *context),
                      void *context, int64_t *oldest_wall_ms, af_error *error)
{
    assert(database->failed || sqlite3_get_autocommit(database->sqlite));
    af_row_writer writer = {.database = database};
    af_buffer content = {0};
    AF_RUN(database, "BEGIN IMMEDIATE");
    for (int64_t key;
         !enough(context) &&
         (key = AF_RUN(database, "SELECT key FROM shown_backlog ORDER BY urgency DESC, "
                                 "since_wall_ms, key LIMIT 1"));) {
        if (af_key_world(key) != writer.world)
            enter_world(&writer, af_key_world(key), wall_ms, &content);
        read_record(database, key, &content);
        update_page(&writer, key, (af_reader){content.bytes, content.size});
    }
    AF_RUN(database, "COMMIT");
    *oldest_wall_ms = INT64_MAX;
    for (int urgency = URGENCY_PLAIN; urgency <= URGENCY_NAMES; urgency++) {
        int64_t since =
            AF_RUN(database, "SELECT min(since_wall_ms) FROM shown_backlog WHERE urgency = ?",
                   AF_INT(urgency));
        *oldest_wall_ms = since ? AF_LESSER(since, *oldest_wall_ms) : *oldest_wall_ms;
    }
    af_buffer_free(&content);
    af_buffer_free(&writer.text);
    return af_database_ok(database, error);
}

static bool texts_are_current(void *database)
{
    return !AF_RUN(database, "SELECT 1 FROM shown_backlog WHERE urgency > 0 LIMIT 1");
}

bool af_views_update_texts(af_database *database, int64_t wall_ms, af_error *error)
{
    return af_views_advance(database, wall_ms, texts_are_current, database, &(int64_t){0}, error);
}

void af_views_rewrite_texts(af_database *database)
{
    AF_REWRITE(database, "shown_names");
    AF_REWRITE(database, "shown_backstory");
    AF_REWRITE(database, "shown_goals");
    AF_REWRITE(database, "shown_labels");
}
