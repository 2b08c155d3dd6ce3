#include <inttypes.h>

#include "storage/database.h"
#include "storage/journal.h"

enum { PAGE_BYTES = 16384 };

const char af_journal_sql[] =
    "CREATE TABLE batches (number INTEGER PRIMARY KEY, checksum INTEGER, commands BLOB);"
    "CREATE TABLE trimmed (through INTEGER); INSERT INTO trimmed VALUES (0);";

typedef struct {
    af_journal journal;
    af_database database;
} sqlite_journal;

static af_database *database_of(af_journal *journal)
{
    return &((sqlite_journal *)journal)->database;
}

static bool append(af_journal *journal, uint64_t number, af_reader batch, af_error *error)
{
    af_database *database = database_of(journal);
    AF_RUN(database, "INSERT INTO batches VALUES (?, ?, ?)", AF_INT(number),
           AF_INT(af_checksum((int64_t)number, batch)), AF_BLOB(batch.bytes, batch.size));
    return af_database_ok(database, error);
}

static bool trim(af_journal *journal, uint64_t through, af_error *error)
{
    af_database *database = database_of(journal);
    AF_RUN(database, "BEGIN");
    AF_RUN(database, "DELETE FROM batches WHERE number <= ?", AF_INT(through));
    AF_RUN(database, "UPDATE trimmed SET through = max(through, ?)", AF_INT(through));
    AF_RUN(database, "COMMIT");
    return af_database_ok(database, error);
}

static bool purge(af_journal *journal, uint64_t through, bool *clean, af_error *error)
{
    af_database *database = database_of(journal);
    if (!trim(journal, through, error))
        return false;
    AF_RUN(database, "VACUUM");
    *clean = af_database_empty_log(database);
    return af_database_ok(database, error);
}

static bool read_batches(af_journal *journal, uint64_t after, af_batch_visitor *visit,
                         void *context, af_error *error)
{
    af_database *database = database_of(journal);
    AF_RUN(database, "BEGIN"); /* One view of it, while a daemon may be writing. */
    uint64_t trimmed = AF_RUN(database, "SELECT through FROM trimmed");
    uint64_t last = AF_RUN(database, "SELECT max(number) FROM batches");
    if (trimmed > after || AF_GREATER(trimmed, last) < after)
        af_database_fail(database,
                         "it does not go with state.db, which is at batch %" PRIu64
                         "; restore both files from one backup",
                         after);
    sqlite3_stmt *rows =
        AF_QUERY(database, "SELECT * FROM batches WHERE number > ? ORDER BY number", AF_INT(after));
    while (af_database_step(database, rows)) {
        af_reader batch = af_column_bytes(rows, 2);
        if (sqlite3_column_int64(rows, 1) != af_checksum((int64_t)++after, batch))
            af_database_fail(database, "batch %" PRIu64 " is missing or damaged; restore a backup",
                             after);
        else if (!visit(context, after, batch, error))
            af_database_fail(database, "batch %" PRIu64 ": %s", after, error->text);
    }
    AF_RUN(database, "COMMIT");
    return af_database_ok(database, error);
}

static void close_journal(af_journal *journal)
{
    af_database_close(database_of(journal));
    free(journal);
}

af_journal *af_sqlite_journal_open(const char *path, af_journal_use use, af_error *error)
{
    sqlite_journal *made = af_alloc(sizeof *made);
    made->journal = (af_journal){append, trim, purge, read_batches, close_journal};
    af_database_open(&made->database, path, use >= AF_JOURNAL_READ,
                     use == AF_JOURNAL_READ_BACKUP ? AF_STATE_FILE : AF_JOURNAL_FILE);
    if (made->database.is_new && use != AF_JOURNAL_MAKE)
        af_database_fail(&made->database, "it is missing or empty, and may have held acknowledged "
                                          "commands; put it back beside state.db");
    af_database_start(&made->database, AF_JOURNAL_FILE, PAGE_BYTES, af_journal_sql);
    /* Commits wait while the log is moved into the file, so it is kept short. */
    AF_RUN(&made->database, "PRAGMA wal_autocheckpoint = 256");
    if (af_database_ok(&made->database, error))
        return &made->journal;
    close_journal(&made->journal);
    return NULL;
}
