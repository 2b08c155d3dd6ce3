#include "storage/history/history.h"

#include <assert.h>

#include "core/base/version.h"
#include "core/engine.h"
#include "storage/sqlite/scrub.h"

extern const char af_history_sql[];

void af_history_init(af_history *history, const char *path)
{
    *history = (af_history){.mutex = PTHREAD_MUTEX_INITIALIZER,
                            .path = af_copy_text(path),
                            .compressor = ZSTD_createCCtx()};
    if (!history->compressor)
        abort();
    ZSTD_CCtx_setParameter(history->compressor, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(history->compressor, ZSTD_c_checksumFlag, 1);
}

af_logbook *af_logbook_find(const af_history *history, uint64_t world)
{
    af_logbook *logbook;
    HASH_FIND(hh, history->logbooks, &world, sizeof world, logbook);
    return logbook;
}

void af_logbook_note_news(af_history *history, af_logbook *logbook)
{
    if (!logbook->has_news)
        AF_PUSH(&history->news) = logbook->world;
    logbook->has_news = true;
}

af_logbook *af_logbook_add(af_history *history, uint64_t world, uint64_t head)
{
    af_logbook *logbook = af_alloc(sizeof *logbook);
    *logbook = (af_logbook){.world = world, .head = head, .revision = ++history->revisions};
    HASH_ADD(hh, history->logbooks, world, sizeof world, logbook);
    af_logbook_note_news(history, logbook);
    return logbook;
}

void af_logbook_end_scrub(af_logbook *logbook)
{
    if (logbook->scrub)
        af_aliaser_close(logbook->scrub->aliaser);
    free(logbook->scrub);
    logbook->scrub = NULL;
}

static void forget(af_history *history, af_logbook *logbook)
{
    af_logbook_note_news(history, logbook);
    assert(history->logbooks && !history->logbooks->hh.prev);
    HASH_DEL(history->logbooks, logbook);
    history->bytes -= logbook->bytes;
    af_logbook_end_scrub(logbook);
    af_buffer_free(&logbook->run);
    free(logbook);
}

static void close_file(af_history *history)
{
    af_logbook *logbook, *next;
    HASH_ITER (hh, history->logbooks, logbook, next) {
        forget(history, logbook);
    }
    if (history->is_open)
        af_database_close(&history->database);
    history->is_open = history->is_dirty = false;
}

void af_history_free(af_history *history)
{
    close_file(history);
    ZSTD_freeCCtx(history->compressor);
    free(history->news.items);
    free(history->path);
}

void af_history_delete(af_history *history)
{
    static const char *const endings[] = {"", "-journal"};
    close_file(history);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    af_buffer path = {0};
    for (size_t i = 0; i < AF_COUNT(endings); i++, path.size = 0) {
        af_buffer_printf(&path, "%s%s", history->path, endings[i]);
        system->xDelete(system, (char *)path.bytes, true);
    }
    af_buffer_free(&path);
}

void af_history_open(af_history *history)
{
    af_database *database = &history->database;
    af_database_open(database, history->path, false, AF_HISTORY_FILE);
    /* A rollback journal has only the pages that are overwritten, where a write-ahead log would
     * write every base twice. Under one, a reader would hold up commits, so none is let in. */
    af_database_execute(database, "PRAGMA locking_mode = EXCLUSIVE;"
                                  "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;"
                                  "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON");
    history->is_open = true;
    history->is_dirty = !database->is_new; /* The last run may have left it so. */
    if (database->is_new) {
        af_database_execute(database, "PRAGMA auto_vacuum = INCREMENTAL");
        af_database_begin(&history->database);
        af_database_define(database, AF_HISTORY_FILE, af_history_sql);
        AF_RUN(database, "INSERT INTO rules VALUES (?)", AF_INT(AF_RULES_VERSION));
    }
    if (AF_RUN(database, "SELECT version FROM rules") != AF_RULES_VERSION)
        af_database_fail(database, "it was made under other rules, so it cannot be replayed");
}

bool af_history_ok(af_history *history, af_error *error)
{
    *error = history->database.error;
    return !history->database.failed;
}

void af_history_commit(af_history *history)
{
    af_database *database = &history->database;
    if (!database->failed && !sqlite3_get_autocommit(database->sqlite))
        AF_RUN(database, "COMMIT");
    history->uncommitted_bytes = 0;
}

void af_history_clean(af_history *history)
{
    af_history_commit(history);
    if (history->is_dirty &&
        !af_database_scrub(&history->database, (const char *[]){"parts", "erasures", NULL}, false))
        af_database_fail(&history->database, "what was deleted from it could not be overwritten");
    history->is_dirty = false;
}

void af_history_drop(af_history *history, uint64_t world)
{
    af_database *database = &history->database;
    af_logbook *logbook = af_logbook_find(history, world);
    if (!logbook)
        return;
    forget(history, logbook);
    af_database_begin(&history->database);
    AF_RUN(database, "DELETE FROM bases WHERE world = ?", AF_INT(world));
    AF_RUN(database, "DELETE FROM parts WHERE world = ?", AF_INT(world));
    AF_RUN(database, "DELETE FROM erasures WHERE world = ?", AF_INT(world));
    history->is_dirty = true;
}
