/* An SQLite file with one writer, opened so that a commit survives a loss of power. One thread
 * at a time uses it.
 *
 * The first failure is remembered: later calls do nothing, and af_database_ok reports it. So a
 * caller writes a transaction's statements one after another, and checks once at the end. */
#pragma once

#include <sqlite3.h>

#include "proto/wire/error.h"
#include "storage/base/format.h"
#include "storage/base/sql_value.h"

/* SQLite's application ids: "AffS" for state.db and for a backup, "AffJ" for journal.db, "AffL" for
 * a large snapshot, and "AffH" for history.db. */
enum {
    AF_STATE_FILE = 0x41666653,
    AF_JOURNAL_FILE = 0x4166664a,
    AF_SNAPSHOT_FILE = 0x4166664c,
    AF_HISTORY_FILE = 0x41666648
};

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} af_prepared;

typedef struct {
    sqlite3 *sqlite;
    char *path;
    bool is_new, read_only, failed;
    af_error error;
    AF_ARRAY(af_prepared) prepared;
} af_database;

/* Makes the system start writing to the disk as SQLite writes, and not only at the fsync. Call
 * it once, before any database is opened. */
void af_databases_write_steadily(void);

/* Writes nothing. Fails if the file is of another kind or a newer format. */
void af_database_open(af_database *database, const char *path, bool read_only, int application_id);
/* Makes commits durable, and gives a new file its schema. */
void af_database_start(af_database *database, int application_id, int page_size,
                       const char *schema);
/* Begins a transaction, unless one is open. */
void af_database_begin(af_database *database);
/* Within a transaction: gives the file that schema, and the present format. */
void af_database_define(af_database *database, int application_id, const char *schema);
void af_database_close(af_database *database);

typedef struct {
    uint64_t used, free; /* Bytes of pages. */
} af_database_use;

af_database_use af_database_measure(af_database *database);
/* The bytes that its commits have cost since the last call: once in the log, and once in the file.
 */
uint64_t af_database_count_writes(af_database *database);
uint64_t af_database_log_bytes(af_database *database);
/* Longer than SQLite lets it get, unless there is a large transaction or an outside reader. */
bool af_database_log_is_long(af_database *database);
/* Moves the write-ahead log into the file and truncates it. False if a reader prevents that. */
bool af_database_empty_log(af_database *database);

/* AF_CODE_LIMIT means that the disk is full: the transaction is undone, and may be tried again. */
bool af_database_ok(af_database *database, af_error *error);
/* Reads every page, and fails if SQLite finds damage. */
void af_database_check(af_database *database);
void af_database_execute(af_database *database, const char *sql);
void af_database_fail(af_database *database, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `sql` must be a string literal, since its prepared statement is cached by its address. The
 * values must last until the final row is read. */
sqlite3_stmt *af_database_bind(af_database *database, const char *sql, const af_sql_value *values);
#define AF_QUERY(database, sql, ...)                                                               \
    af_database_bind(database, sql, (af_sql_value[]){__VA_ARGS__ __VA_OPT__(, ){0}})
/* True if there is another row. To stop before the last, call sqlite3_reset. */
bool af_database_step(af_database *database, sqlite3_stmt *statement);
/* Runs to the end, and gives the first column of the last row, or 0. */
int64_t af_database_run(af_database *database, sqlite3_stmt *statement);
#define AF_RUN(database, ...) af_database_run(database, AF_QUERY(database, __VA_ARGS__))

/* For a column that is never NULL. */
const char *af_column_text(sqlite3_stmt *statement, int column);
af_reader af_column_bytes(sqlite3_stmt *statement, int column);
