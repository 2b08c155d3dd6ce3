#include "storage/views.h"

#include <string.h>

#include "storage/rows.h"

enum { PAGE_ITEMS_MAX = 1 << AF_PAGE_SHIFT_MAX };

/* What the rows of a page were made from, so that only the items that changed are written again. */
typedef struct {
    size_t count;
    struct {
        uint64_t id, hash;
    } items[PAGE_ITEMS_MAX];
} page_hashes;

void af_views_mark(af_database *database, int64_t key, int64_t since_wall_ms)
{
    uint32_t kind = af_key_record(key, (af_reader){0}).kind;
    if (af_row_kind_of(kind))
        AF_RUN(database, "INSERT OR IGNORE INTO shown_backlog VALUES (?, ?, ?)", AF_INT(key),
               AF_INT(kind == AF_RECORD_NAMES), AF_INT(since_wall_ms));
}

void af_views_mark_stirred(af_database *database, int64_t since_wall_ms)
{
    AF_RUN(database,
           "INSERT OR IGNORE INTO shown_backlog SELECT key, 0, ? FROM shown_pages WHERE stirred",
           AF_INT(since_wall_ms));
    AF_RUN(database, "UPDATE shown_pages SET stirred = 2 WHERE stirred");
}

void af_views_drop(af_database *database, uint64_t world)
{
    af_sql_value first = AF_INT(af_record_key(world, 0, 0)),
                 last = AF_INT(af_record_key(world + 1, 0, 0) - 1);
    AF_RUN(database, "DELETE FROM shown_pages WHERE key BETWEEN ? AND ?", first, last);
    AF_RUN(database, "DELETE FROM shown_backlog WHERE key BETWEEN ? AND ?", first, last);
    for (uint32_t kind = 0; kind < AF_RECORD_KINDS; kind++)
        if (af_row_kind_of(kind))
            AF_RUN(database, af_row_kind_of(kind)->erase, AF_INT(world), AF_INT(0),
                   AF_INT(UINT32_MAX));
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

static void enter_world(af_row_writer *writer, uint64_t world, int64_t wall_ms, af_buffer *content)
{
    read_record(writer->database, af_record_key(world, AF_RECORD_HEADER, 0), content);
    af_read(&(af_reader){content->bytes, content->size}, &writer->stored, sizeof writer->stored);
    writer->world = world;
    writer->model_hash =
        af_checksum(0, (af_reader){(const uint8_t *)&writer->stored.model, sizeof(af_model)});
    writer->now_ms = af_clock_read(&writer->stored.header, wall_ms);
}

/* Returns `stirred`: 1 if some rows will not stay exact, 2 if all are to be written again. */
static int read_hashes(af_database *database, int64_t key, page_hashes *hashes)
{
    int stirred = 0;
    hashes->count = 0;
    sqlite3_stmt *row =
        AF_QUERY(database, "SELECT stirred, hashes FROM shown_pages WHERE key = ?", AF_INT(key));
    while (af_database_step(database, row)) {
        stirred = sqlite3_column_int(row, 0);
        af_reader bytes = af_column_bytes(row, 1);
        hashes->count = AF_LESSER(bytes.size, sizeof hashes->items) / sizeof *hashes->items;
        af_read(&bytes, hashes->items, hashes->count * sizeof *hashes->items);
    }
    return stirred;
}

static void project(af_row_writer *writer, int64_t key, af_reader content)
{
    af_database *database = writer->database;
    const af_row_kind *kind = af_row_kind_of(af_key_record(key, content).kind);
    page_hashes old, new = {0};
    int stirred = read_hashes(database, key, &old);
    writer->stirred = stirred == 1;
    size_t at = 0, written = 0;
    af_reader item;
    uint32_t id;
    for (bool more = true; more;) {
        more = new.count < PAGE_ITEMS_MAX &&af_read_item(&content, &id, &item);
        for (; at < old.count && (!more || old.items[at].id < id); at++)
            AF_RUN(database, kind->erase, AF_INT(writer->world), AF_INT(old.items[at].id),
                   AF_INT(old.items[at].id));
        if (!more)
            break;
        uint64_t hash = af_checksum(writer->model_hash, item);
        bool known = at < old.count && old.items[at].id == id;
        if (!known || old.items[at].hash != hash || stirred == 2) {
            kind->write(writer, id, item);
            written++;
        }
        at += known;
        new.items[new.count].id = id;
        new.items[new.count++].hash = hash;
    }
    /* The same bytes may stand for other names by now, since ids are used again. */
    if (kind->renew && written < new.count)
        AF_RUN(database, kind->renew, AF_INT(writer->world), AF_INT(new.items[0].id),
               AF_INT(new.items[new.count - 1].id), AF_INT(writer->stored.header.cuts));
    AF_RUN(database, "INSERT OR REPLACE INTO shown_pages VALUES (?, ?, ?)", AF_INT(key),
           AF_INT(writer->stirred), AF_BLOB(new.items, new.count * sizeof *new.items));
    AF_RUN(database, "DELETE FROM shown_backlog WHERE key = ?", AF_INT(key));
}

bool af_views_advance(af_database *database, int64_t wall_ms, bool (*enough)(void *context),
                      void *context, int64_t *oldest_wall_ms, af_error *error)
{
    af_row_writer writer = {.database = database};
    af_buffer content = {0};
    AF_RUN(database, "BEGIN IMMEDIATE");
    /* Names first, so that no row is newer than the names that it refers to. */
    for (int64_t key;
         !enough(context) &&
         (key = AF_RUN(database, "SELECT key FROM shown_backlog ORDER BY is_names DESC, "
                                 "since_wall_ms, key LIMIT 1"));) {
        if (af_key_world(key) != writer.world)
            enter_world(&writer, af_key_world(key), wall_ms, &content);
        read_record(database, key, &content);
        project(&writer, key, (af_reader){content.bytes, content.size});
    }
    AF_RUN(database, "COMMIT");
    *oldest_wall_ms = INT64_MAX;
    for (int is_names = 0; is_names < 2; is_names++) {
        int64_t since =
            AF_RUN(database, "SELECT min(since_wall_ms) FROM shown_backlog WHERE is_names = ?",
                   AF_INT(is_names));
        *oldest_wall_ms = since ? AF_LESSER(since, *oldest_wall_ms) : *oldest_wall_ms;
    }
    af_buffer_free(&content);
    af_buffer_free(&writer.text);
    return af_database_ok(database, error);
}
