#include "storage/folder/state.h"

#include <assert.h>

#include "core/engine.h"
#include "storage/sqlite/scrub.h"
#include "storage/views/views.h"

/* Each page costs several system calls in a checkpoint; larger ones would waste more when only a
 * few characters have changed. */
enum { PAGE_BYTES = 16384 };

enum { PIECE_BYTES = 1 << 20 };

enum {
    KEPT_FREE_BYTES = 2 << 20,
    USED_PER_FREE = 4,                 /* Fewer free pages than that will soon be used again. */
    VACUUM_USED_BYTES_MAX = 256 << 20, /* A VACUUM holds that much in memory. */
};

extern const char af_state_sql[];

af_state *af_state_open(const char *path, bool read_only)
{
    af_state *state = af_alloc(sizeof *state);
    af_database_open(&state->database, path, read_only, AF_STATE_FILE);
    af_snapshot_files_open(&state->files, &state->database);
    return state;
}

static af_buffer schema_text(void)
{
    af_buffer schema = {0};
    af_buffer_printf(&schema, "%s INSERT INTO stored_tokens VALUES (%lld, '');", af_state_sql,
                     (long long)af_checksum(0, (af_reader){0}));
    return schema;
}

void af_state_define(af_state *state)
{
    af_buffer schema = schema_text();
    af_database_define(&state->database, AF_STATE_FILE, (char *)schema.bytes);
    af_buffer_free(&schema);
}

void af_state_size_cache(af_state *state, bool is_large)
{
    af_database_execute(&state->database,
                        is_large ? "PRAGMA cache_size = -65536" : "PRAGMA cache_size = -8192");
}

/* Only pages with text need to be zeroed. For other records, that would cost a write of each freed
 * page. */
static void zero_freed_pages(af_database *database, bool zeroes)
{
    const char *sql = zeroes ? "PRAGMA secure_delete = ON" : "PRAGMA secure_delete = FAST";
    if (database->sqlite && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        af_database_fail(database, "%s", sqlite3_errmsg(database->sqlite));
}

bool af_state_start(af_state *state, af_error *error)
{
    af_buffer schema = schema_text();
    af_database_start(&state->database, AF_STATE_FILE, PAGE_BYTES, (char *)schema.bytes);
    af_buffer_free(&schema);
    af_state_size_cache(state, false);
    zero_freed_pages(&state->database, true);
    if (*state->database.path)
        af_snapshot_files_find(&state->files);
    return af_database_ok(&state->database, error);
}

void af_state_close(af_state *state)
{
    af_database_close(&state->database);
    af_snapshot_files_close(&state->files);
    free(state);
}

#define OWN_RECORDS                                                                                \
    "SELECT *, 0 FROM stored_records WHERE key BETWEEN ?1 AND ?2 UNION ALL "                       \
    "SELECT *, 0 FROM stored_texts WHERE key BETWEEN ?1 AND ?2 "
#define FILED_RECORDS                                                                              \
    "SELECT key, checksum, filed(file, key), file FROM stored_places WHERE key BETWEEN ?1 AND ?2 "

static bool load_world(af_database *database, const af_state_loader *loader, uint64_t world)
{
    bool has_files = AF_RUN(database, "PRAGMA user_version") > 1;
    sqlite3_stmt *rows = AF_QUERY(database,
                                  has_files ? OWN_RECORDS "UNION ALL " FILED_RECORDS "ORDER BY key"
                                            : OWN_RECORDS "ORDER BY key",
                                  AF_KEYS_OF(world));
    while (af_database_step(database, rows)) {
        int64_t key = sqlite3_column_int64(rows, 0), file = sqlite3_column_int64(rows, 3);
        af_record record = af_key_record(key, af_column_bytes(rows, 2));
        bool is_sound = sqlite3_column_int64(rows, 1) == af_checksum(key, record.content);
        if (!is_sound && file)
            af_database_fail(database, AF_SNAPSHOT_FILE_NAME " is damaged; restore a backup",
                             (uint64_t)file);
        if (!is_sound || !loader->record(loader->context, &record)) {
            sqlite3_reset(rows);
            return false;
        }
    }
    return loader->end_world(loader->context);
}

/* A checksum of the checkpoint's row and of the list of worlds, so that a lost world is noticed. */
static int64_t seal_of(af_database *database, uint64_t covered, bool owes_purge)
{
    uint64_t seal = 1 + 2 * covered + owes_purge;
    sqlite3_stmt *worlds = AF_QUERY(database, "SELECT id, name FROM stored_worlds");
    while (af_database_step(database, worlds))
        seal += (uint64_t)af_checksum(sqlite3_column_int64(worlds, 0), af_column_bytes(worlds, 1));
    return (int64_t)seal;
}

bool af_state_load(af_state *state, const af_state_loader *loader, uint64_t *covered,
                   af_error *error)
{
    af_database *database = &state->database;
    *covered = AF_RUN(database, "SELECT batch FROM stored_checkpoint");
    if (AF_RUN(database, "SELECT seal FROM stored_checkpoint") !=
        seal_of(database, *covered, af_state_owes_purge(state)))
        af_database_fail(database,
                         "its checkpoint or its list of worlds is damaged; restore a backup");
    sqlite3_stmt *worlds =
        AF_QUERY(database, "SELECT id, coalesce(name, '') FROM stored_worlds ORDER BY id");
    while (af_database_step(database, worlds)) {
        uint64_t id = sqlite3_column_int64(worlds, 0);
        const char *name = af_column_text(worlds, 1);
        loader->begin_world(loader->context, id, name);
        if (loader->record && !load_world(database, loader, id))
            af_database_fail(database,
                             "the world \"%s\" has a missing or damaged record; restore a backup",
                             name);
    }
    return af_database_ok(database, error);
}

static void write_clock(af_database *database, uint64_t world, const char *name, af_reader content)
{
    af_header header = {0};
    af_read(&content, &header, sizeof header); /* The record begins with it. */
    AF_RUN(database, "INSERT OR REPLACE INTO stored_worlds VALUES (?, ?, ?, ?, ?, ?)",
           AF_INT(world), AF_TEXT(name), AF_INT(header.position), AF_INT(header.anchor_ms),
           AF_INT(header.anchor_wall_ms), AF_REAL(af_clock_rate(&header)));
}

/* A whole snapshot has all the text again, and most of that is as it was. */
static bool has_text(af_database *database, int64_t key, int64_t checksum)
{
    return AF_RUN(database, "SELECT 1 FROM stored_texts WHERE key = ? AND checksum = ?",
                  AF_INT(key), AF_INT(checksum));
}

static void leave_place(af_database *database, int64_t key)
{
    AF_RUN(database, "DELETE FROM stored_places WHERE key = ?", AF_INT(key));
}

void af_state_write(af_state *state, int64_t since_wall_ms, uint64_t world, const char *name,
                    af_reader records)
{
    assert(!state->database.read_only);
    af_database *database = &state->database;
    af_database_begin(database);
    bool has_files =
        AF_RUN(database, "SELECT 1 FROM stored_files WHERE world = ? LIMIT 1", AF_INT(world));
    for (af_record record; af_read_record(&records, &record);) {
        int64_t key = af_record_key(world, record.kind, record.page);
        int64_t checksum = af_checksum(key, record.content);
        if (af_record_holds_text(record.kind) && has_text(database, key, checksum))
            continue;
        if (record.kind == AF_RECORD_HEADER)
            write_clock(database, world, name, record.content);
        if (has_files)
            leave_place(database, key);
        if (record.content.size)
            AF_RUN(database,
                   AF_FOR_RECORDS(record.kind, "INSERT OR REPLACE INTO ", " VALUES (?, ?, ?)"),
                   AF_INT(key), AF_INT(checksum),
                   AF_BLOB(record.content.bytes, record.content.size));
        else
            AF_RUN(database, AF_FOR_RECORDS(record.kind, "DELETE FROM ", " WHERE key = ?"),
                   AF_INT(key));
        af_views_mark(database, key, since_wall_ms);
    }
}

void af_state_write_world(af_state *state, uint64_t id, const char *name, af_world *world)
{
    int64_t wall_ms = af_world_summary(world).header.wall_ms;
    af_snapshot_begin(world, true);
    for (bool is_last = false; !is_last;) {
        af_buffer piece;
        is_last = af_snapshot_take(world, PIECE_BYTES, &piece);
        af_state_write(state, wall_ms, id, name, (af_reader){piece.bytes, piece.size});
        af_buffer_free(&piece);
    }
}

void af_state_adopt(af_state *state, int64_t since_wall_ms, const char *name,
                    const af_snapshot_draft *draft)
{
    af_database *database = &state->database;
    AF_PUSH(&state->files.doubtful) = draft->number;
    /* The full disk that a checkpoint has met must not hide a worse failure. */
    if (draft->error.code && (!database->failed || database->error.code == AF_CODE_LIMIT)) {
        database->error = draft->error;
        database->failed = true;
    }
    af_state_write(state, since_wall_ms, draft->world, name,
                   (af_reader){draft->rest.bytes, draft->rest.size});
    uint64_t bytes = 0;
    zero_freed_pages(database, false);
    AF_EACH (record, &draft->filed) {
        AF_RUN(database, "DELETE FROM stored_records WHERE key = ?", AF_INT(record->key));
        leave_place(database, record->key);
        AF_RUN(database, "INSERT INTO stored_places VALUES (?, ?, ?, ?)", AF_INT(record->key),
               AF_INT(record->checksum), AF_INT(draft->number), AF_INT(record->size));
        af_views_mark(database, record->key, since_wall_ms);
        bytes += record->size;
    }
    zero_freed_pages(database, true);
    AF_RUN(database, "INSERT INTO stored_files VALUES (?1, ?2, ?3, ?3)", AF_INT(draft->number),
           AF_INT(draft->world), AF_INT(bytes));
}

af_database_use af_state_measure_files(af_state *state, uint64_t world)
{
    af_database_use use = {0};
    sqlite3_stmt *files = AF_QUERY(
        &state->database, "SELECT live, bytes - live FROM stored_files WHERE world = ? AND live",
        AF_INT(world));
    while (af_database_step(&state->database, files)) {
        use.used += sqlite3_column_int64(files, 0);
        use.free += sqlite3_column_int64(files, 1);
    }
    return use;
}

void af_state_write_lag(af_state *state, uint64_t world, int64_t since_wall_ms)
{
    af_database_begin(&state->database);
    af_views_note_lag(&state->database, world, since_wall_ms);
}

void af_state_drop(af_state *state, uint64_t world)
{
    af_database *database = &state->database;
    af_database_begin(database);
    AF_RUN(database, "DELETE FROM stored_worlds WHERE id = ?", AF_INT(world));
    AF_RUN(database, "DELETE FROM stored_texts WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    zero_freed_pages(database, false);
    AF_RUN(database, "DELETE FROM stored_records WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    AF_RUN(database, "DELETE FROM stored_places WHERE key BETWEEN ? AND ?", AF_KEYS_OF(world));
    zero_freed_pages(database, true);
    af_views_drop(database, world);
}

void af_state_write_tokens(af_state *state, af_reader tokens)
{
    af_database_begin(&state->database);
    AF_RUN(&state->database, "UPDATE stored_tokens SET checksum = ?, tokens = ?",
           AF_INT(af_checksum(0, tokens)), AF_BLOB(tokens.bytes, tokens.size));
}

bool af_state_read_tokens(af_state *state, af_buffer *tokens, af_error *error)
{
    af_database *database = &state->database;
    sqlite3_stmt *rows = AF_QUERY(database, "SELECT checksum, tokens FROM stored_tokens");
    bool is_whole = false;
    while (af_database_step(database, rows)) {
        af_reader bytes = af_column_bytes(rows, 1);
        is_whole = sqlite3_column_int64(rows, 0) == af_checksum(0, bytes);
        af_buffer_append(tokens, bytes.bytes, bytes.size);
    }
    if (!is_whole)
        af_database_fail(database, "its tokens are damaged; restore a backup");
    return af_database_ok(database, error);
}

void af_state_add_erasures(af_state *state, const af_erasures *erasures)
{
    af_database_begin(&state->database);
    AF_EACH (entry, erasures)
        AF_RUN(&state->database,
               "INSERT INTO stored_erasures VALUES (?1, ?2, ?3, ?4) "
               "ON CONFLICT DO UPDATE SET wall_ms = ?3, checksum = ?4 WHERE wall_ms < ?3",
               AF_BLOB(entry->hash, sizeof entry->hash), AF_TEXT(entry->worlds),
               AF_INT(entry->wall_ms), AF_INT(af_erasure_checksum(entry)));
}

bool af_state_read_erasures(af_state *state, af_erasures *erasures, af_error *error)
{
    af_database *database = &state->database;
    if (AF_RUN(database, "PRAGMA user_version") == 1)
        return true;
    sqlite3_stmt *rows =
        AF_QUERY(database, "SELECT hash, worlds, wall_ms, checksum FROM stored_erasures");
    bool is_sound = true;
    while (af_database_step(database, rows))
        is_sound &=
            af_erasures_add_row(erasures, af_column_bytes(rows, 0), af_column_bytes(rows, 1),
                                sqlite3_column_int64(rows, 2), sqlite3_column_int64(rows, 3));
    if (!is_sound)
        af_database_fail(database, "its ledger of erased names is damaged; restore a backup");
    return af_database_ok(database, error);
}

static void unlist_replaced_files(af_state *state)
{
    af_database *database = &state->database;
    sqlite3_stmt *files = AF_QUERY(database, "SELECT number FROM stored_files WHERE NOT live");
    while (af_database_step(database, files))
        AF_PUSH(&state->files.doubtful) = sqlite3_column_int64(files, 0);
    AF_RUN(database, "DELETE FROM stored_files WHERE NOT live");
}

bool af_state_commit(af_state *state, uint64_t covered, bool owes_purge, af_error *error)
{
    af_database *database = &state->database;
    af_database_begin(database);
    unlist_replaced_files(state);
    AF_RUN(database, "UPDATE stored_checkpoint SET batch = ?, owes_purge = ?, seal = ?",
           AF_INT(covered), AF_INT(owes_purge), AF_INT(seal_of(database, covered, owes_purge)));
    AF_RUN(database, "COMMIT");
    bool ok = af_database_ok(database, error);
    af_snapshot_files_sweep(&state->files, database);
    return ok;
}

bool af_state_owes_purge(af_state *state)
{
    return AF_RUN(&state->database, "SELECT owes_purge FROM stored_checkpoint");
}

bool af_state_purge(af_state *state, const af_stored_positions *worlds, int64_t wall_ms,
                    bool *clean, af_error *error)
{
    static const char *const with_text[] = {"stored_texts", AF_VIEW_TABLES_WITH_TEXT, NULL};
    af_database *database = &state->database;
    af_database_begin(database);
    AF_EACH (stored, worlds)
        af_views_update_texts(database, stored->world, wall_ms);
    AF_RUN(database, "COMMIT");
    *clean = af_database_scrub(database, with_text, false);
    return af_database_ok(database, error);
}

/* True while there is more to give back. */
static bool shrink(af_database *database, af_database_use use)
{
    if (AF_RUN(database, "PRAGMA auto_vacuum")) {
        af_database_execute(database, "PRAGMA incremental_vacuum(256)");
        return af_database_measure(database).free;
    }
    /* A file from format 1 can shrink by steps only once it has been written anew. */
    if (use.used <= VACUUM_USED_BYTES_MAX)
        af_database_execute(database, "PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
    return false;
}

bool af_state_tidy(af_state *state, af_tidiness *result, af_error *error)
{
    af_database *database = &state->database;
    af_snapshot_files_sweep(&state->files, database);
    bool is_freeing = af_snapshot_files_free_space(&state->files);
    *result = AF_TIDY_HELD;
    if (af_database_log_is_long(database) && !af_database_empty_log(database)) {
        while (is_freeing) /* The next step is far off. */
            is_freeing = af_snapshot_files_free_space(&state->files);
        return af_database_ok(database, error);
    }
    zero_freed_pages(database, false);
    is_freeing |= af_views_clear_dropped(database);
    zero_freed_pages(database, true);
    af_database_use use = af_database_measure(database);
    *result = is_freeing ? AF_TIDY_MORE : AF_TIDY_DONE;
    if (!is_freeing &&
        (state->is_shrinking || use.free > AF_GREATER(use.used / USED_PER_FREE, KEPT_FREE_BYTES))) {
        state->is_shrinking = true;
        if (shrink(database, use))
            *result = AF_TIDY_MORE;
        else if (af_database_empty_log(database)) /* Only this makes the file itself shorter. */
            state->is_shrinking = false;
        else
            *result = AF_TIDY_LATER;
    }
    return af_database_ok(database, error);
}
