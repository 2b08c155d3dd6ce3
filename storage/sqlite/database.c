#include "storage/sqlite/database.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    BUSY_SLEEP_MS = 20,
    READER_TIMEOUT_MS = 250,
    REWRITE_BYTES = 64 << 10,
    LOG_HEADER_BYTES = 32,
    UNFLUSHED_BYTES_MAX = 1 << 20,
    KEPT_LOG_BYTES = 16 << 20,
    LONG_LOG_BYTES = 32 << 20,
};

void af_database_fail(af_database *database, const char *format, ...)
{
    if (database->failed)
        return;
    char cause[sizeof database->error.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    af_error_set(&database->error, AF_CODE_UNAVAILABLE, "%s: %s", database->path, cause);
    database->failed = true;
}

static void check(af_database *database, int result)
{
    if (result == SQLITE_OK || database->failed)
        return;
    int cause = result == SQLITE_IOERR || result == SQLITE_CANTOPEN
                    ? sqlite3_system_errno(database->sqlite)
                    : 0;
    af_database_fail(database, "%s%s%s", sqlite3_errmsg(database->sqlite), cause ? ": " : "",
                     cause ? strerror(cause) : "");
    /* After any other failure, such as that of an fsync, the commit may yet turn up. */
    if (result == SQLITE_FULL ||
        sqlite3_extended_errcode(database->sqlite) == SQLITE_IOERR_SHMSIZE ||
        (result == SQLITE_CANTOPEN && (cause == ENOSPC || cause == EDQUOT)))
        database->error.code = AF_CODE_LIMIT;
}

bool af_database_ok(af_database *database, af_error *error)
{
    if (!database->failed)
        return true;
    *error = database->error;
    if (error->code == AF_CODE_LIMIT) {
        database->failed = false;
        AF_EACH (entry, &database->prepared)
            sqlite3_reset(entry->statement);
        if (!sqlite3_get_autocommit(database->sqlite))
            af_database_execute(database, "ROLLBACK");
    }
    return false;
}

void af_database_check(af_database *database)
{
    sqlite3_stmt *findings = AF_QUERY(database, "PRAGMA integrity_check(1)");
    while (af_database_step(database, findings))
        if (strcmp(af_column_text(findings, 0), "ok") != 0)
            af_database_fail(database, "it is damaged: %s", af_column_text(findings, 0));
}

void af_database_execute(af_database *database, const char *sql)
{
    if (!database->failed)
        check(database, sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL));
}

static void set_pragma(af_database *database, const char *name, long long value)
{
    char sql[64];
    snprintf(sql, sizeof sql, "PRAGMA %s = %lld", name, value);
    af_database_execute(database, sql);
}

/* Someone's shell may hold a lock for as long as they like; that is no reason to stop a game. */
static int keep_waiting(void *context, int attempts)
{
    (void)context;
    (void)attempts;
    sqlite3_sleep(BUSY_SLEEP_MS);
    return 1;
}

/* The size of the file whose name is the database's with that ending, or -1 if there is none. */
static off_t companion_size(const af_database *database, const char *ending)
{
    af_buffer path = {0};
    struct stat status;
    af_buffer_printf(&path, "%s%s", database->path, ending);
    off_t size = stat((char *)path.bytes, &status) == 0 ? status.st_size : -1;
    af_buffer_free(&path);
    return size;
}

/* Unless told otherwise, even a reader makes a log beside a file that has none, and rewrites the
 * log's index. */
static void open_to_read(af_database *database, bool with_log)
{
    af_buffer uri = {0};
    af_buffer_printf(&uri, "file:");
    for (const char *at = database->path; *at; at++)
        af_buffer_printf(&uri, "%%%02x", (unsigned char)*at);
    af_buffer_printf(&uri, "?immutable=%d&readonly_shm=%d", !with_log,
                     companion_size(database, "-shm") >= 0);
    check(database,
          sqlite3_open_v2((char *)uri.bytes, &database->sqlite,
                          SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL));
    af_buffer_free(&uri);
}

typedef ssize_t file_writer(int file, const void *bytes, size_t size, off64_t offset);
static file_writer *plain_write;

/* Left to the system, a large transaction reaches the disk all at once in its fsync, and the
 * journal's commits queue behind it. This only starts the writing; the fsync reports any error. */
static ssize_t write_steadily(int file, const void *bytes, size_t size, off64_t offset)
{
    static _Thread_local size_t unflushed;
    if ((unflushed += size) > UNFLUSHED_BYTES_MAX) {
        sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE);
        unflushed = 0;
    }
    return plain_write(file, bytes, size, offset);
}

void af_databases_write_steadily(void)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    if ((plain_write = (file_writer *)system->xGetSystemCall(system, "pwrite64")))
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_steadily);
}

/* A crash can leave a log that is only a header. A read-only connection may not rebuild that
 * log's index, so SQLite retries for 10 s and then fails. Such a log holds no data, so the file
 * is opened again without it. */
static void open_without_writing(af_database *database)
{
    off_t log_size = companion_size(database, "-wal");
    open_to_read(database, log_size >= 0);
    if (!database->failed && log_size == LOG_HEADER_BYTES &&
        sqlite3_exec(database->sqlite, "PRAGMA user_version", NULL, NULL, NULL) ==
            SQLITE_PROTOCOL) {
        sqlite3_close(database->sqlite);
        open_to_read(database, false);
    }
}

void af_database_open(af_database *database, const char *path, bool read_only, int application_id)
{
    *database = (af_database){.path = af_copy_text(path), .read_only = read_only};
    if (read_only)
        open_without_writing(database);
    else
        check(database,
              sqlite3_open_v2(path, &database->sqlite,
                              SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                              NULL));
    if (database->failed)
        return;
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_handler(database->sqlite, keep_waiting, NULL);
    int64_t version = AF_RUN(database, "PRAGMA user_version");
    database->is_new = !AF_RUN(database, "SELECT count(*) FROM sqlite_schema");
    if ((read_only || !database->is_new) &&
        (version < 1 || AF_RUN(database, "PRAGMA application_id") != application_id))
        af_database_fail(database,
                         "this is not the file that affectd keeps under that name, nor a backup");
    if (version > AF_FORMAT_VERSION)
        af_database_fail(
            database,
            "its format is version %lld, and this affectd reads up to %d; upgrade affectd",
            (long long)version, AF_FORMAT_VERSION);
}

/* NULL if there is none. */
static sqlite3_file *log_of(af_database *database)
{
    sqlite3_file *log = NULL;
    if (!database->failed)
        sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    return log && log->pMethods ? log : NULL;
}

static void sync_log(af_database *database)
{
    sqlite3_file *log = log_of(database);
    if (log && log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK)
        af_database_fail(database, "disk I/O error: its log could not be synced");
}

/* Writes the file over itself. Each byte goes where it was, so an interruption does no harm. */
static int rewrite(sqlite3_file *file)
{
    void *block = af_alloc(REWRITE_BYTES);
    sqlite3_int64 size = 0;
    int result = file->pMethods->xFileSize(file, &size);
    for (sqlite3_int64 at = 0; result == SQLITE_OK && at < size; at += REWRITE_BYTES) {
        int count = (int)AF_LESSER(size - at, REWRITE_BYTES);
        if ((result = file->pMethods->xRead(file, block, count, at)) == SQLITE_OK)
            result = file->pMethods->xWrite(file, block, count, at);
    }
    free(block);
    return result;
}

/* A crash may have left a commit in the page cache that never reached the disk, and after a
 * failed fsync the kernel marks those pages clean, so a second fsync proves nothing. The log is
 * therefore written again and synced before anything relies on it. That includes moving it into
 * the file, since only the log can repair a move that is interrupted. */
static void make_log_durable(af_database *database)
{
    af_database_execute(database, "BEGIN IMMEDIATE"); /* Keeps other programs from writing it. */
    sqlite3_file *log = log_of(database);
    int result = log ? rewrite(log) : SQLITE_OK;
    if (result != SQLITE_OK && result != SQLITE_FULL)
        af_database_fail(database, "disk I/O error: its log could not be written again");
    sync_log(database);
    af_database_execute(database, "COMMIT");
    af_database_empty_log(database);
    af_database_ok(database, &(af_error){0}); /* A full disk is no reason not to start. */
}

af_database_use af_database_measure(af_database *database)
{
    uint64_t page = AF_RUN(database, "PRAGMA page_size"),
             all = AF_RUN(database, "PRAGMA page_count"),
             unused = AF_RUN(database, "PRAGMA freelist_count");
    return (af_database_use){(all - unused) * page, unused * page};
}

uint64_t af_database_count_writes(af_database *database)
{
    int pages = 0;
    sqlite3_db_status(database->sqlite, SQLITE_DBSTATUS_CACHE_WRITE, &pages, &(int){0}, true);
    return 2 * (uint64_t)pages * AF_RUN(database, "PRAGMA page_size");
}

uint64_t af_database_log_bytes(af_database *database)
{
    sqlite3_file *log = log_of(database);
    sqlite3_int64 size = 0;
    return log && log->pMethods->xFileSize(log, &size) == SQLITE_OK ? (uint64_t)size : 0;
}

bool af_database_log_is_long(af_database *database)
{
    return af_database_log_bytes(database) > LONG_LOG_BYTES;
}

void af_database_begin(af_database *database)
{
    if (!database->failed && sqlite3_get_autocommit(database->sqlite))
        AF_RUN(database, "BEGIN IMMEDIATE");
}

void af_database_define(af_database *database, int application_id, const char *schema)
{
    assert(database->failed || !sqlite3_get_autocommit(database->sqlite));
    af_database_execute(database, schema);
    set_pragma(database, "application_id", application_id);
    set_pragma(database, "user_version", AF_FORMAT_VERSION);
}

void af_database_start(af_database *database, int application_id, int page_size, const char *schema)
{
    if (database->failed || database->read_only)
        return;
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    set_pragma(database, "page_size", page_size);
    if (database->is_new && application_id == AF_STATE_FILE)
        af_database_execute(database, "PRAGMA auto_vacuum = INCREMENTAL");
    af_database_execute(
        database,
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
        "PRAGMA secure_delete = FAST");
    set_pragma(database, "journal_size_limit", KEPT_LOG_BYTES);
    if (!database->is_new) {
        make_log_durable(database);
        return;
    }
    af_database_execute(database, "BEGIN");
    af_database_define(database, application_id, schema);
    af_database_execute(database, "COMMIT");
}

bool af_database_empty_log(af_database *database)
{
    if (!database->sqlite) /* It has failed to open, for want of memory. */
        return true;
    sqlite3_busy_timeout(database->sqlite, READER_TIMEOUT_MS);
    bool blocked = AF_RUN(database, "PRAGMA wal_checkpoint(TRUNCATE)");
    sqlite3_busy_handler(database->sqlite, keep_waiting, NULL);
    /* SQLite does not sync the log that it has truncated, so a loss of power could bring it back.
     */
    sync_log(database);
    return !blocked;
}

void af_database_close(af_database *database)
{
    AF_EACH (entry, &database->prepared)
        sqlite3_finalize(entry->statement);
    sqlite3_close(database->sqlite);
    free(database->prepared.items);
    free(database->path);
}

static sqlite3_stmt *prepare(af_database *database, const char *sql)
{
    AF_EACH (entry, &database->prepared)
        if (entry->sql == sql)
            return entry->statement;
    sqlite3_stmt *statement = NULL;
    check(database, sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                       &statement, NULL));
    if (statement)
        AF_PUSH(&database->prepared) = (af_prepared){sql, statement};
    return statement;
}

static int bind(sqlite3_stmt *statement, int index, const af_sql_value *value)
{
    const char *bytes = value->bytes.size ? (const char *)value->bytes.bytes : ""; /* Never NULL. */
    switch (value->type) {
    case AF_SQL_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case AF_SQL_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case AF_SQL_TEXT:
        return sqlite3_bind_text64(statement, index, bytes, value->bytes.size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case AF_SQL_BLOB:
        return sqlite3_bind_blob64(statement, index, bytes, value->bytes.size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

sqlite3_stmt *af_database_bind(af_database *database, const char *sql, const af_sql_value *values)
{
    sqlite3_stmt *statement = database->failed ? NULL : prepare(database, sql);
    int count = 0;
    for (; statement && values[count].type; count++)
        check(database, bind(statement, count + 1, &values[count]));
    /* A parameter that is left out would keep the value of the statement's last use. */
    assert(count == sqlite3_bind_parameter_count(statement));
    return statement;
}

bool af_database_step(af_database *database, sqlite3_stmt *statement)
{
    int result = database->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (result == SQLITE_ROW)
        return true;
    if (result != SQLITE_DONE)
        check(database, result);
    sqlite3_reset(statement);
    return false;
}

int64_t af_database_run(af_database *database, sqlite3_stmt *statement)
{
    int64_t value = 0;
    while (af_database_step(database, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

const char *af_column_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    if (!text)
        abort(); /* Out of memory, as in af_alloc. */
    return text;
}

af_reader af_column_bytes(sqlite3_stmt *statement, int column)
{
    const uint8_t *bytes = sqlite3_column_blob(statement, column);
    return (af_reader){bytes, (size_t)sqlite3_column_bytes(statement, column)};
}
