#include "storage/folder/sqlite_journal.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "core/engine.h"
#include "storage/sqlite/scrub.h"

enum {
    PAGE_BYTES = 4096, /* The smallest commit writes a whole page. */
    /* Commits wait for a VACUUM, so it is done only while the journal holds little. */
    VACUUM_USED_BYTES_MAX = 1 << 20,
    KEPT_FREE_BYTES = 4 << 20,
};

const char af_journal_sql[] =
    "CREATE TABLE batches (number INTEGER PRIMARY KEY, checksum INTEGER, commands BLOB);"
    "CREATE TABLE trimmed (through INTEGER); INSERT INTO trimmed VALUES (0);";

typedef struct {
    af_journal journal;
    af_database database;
    int head; /* The file that holds a head_note, or -1. */
} sqlite_journal;

/* SQLite takes a damaged or missing end of its log for a commit that never finished, and drops
 * it silently. So the number of each batch is written to journal.db-head once the batch is safe.
 * That file is never synced: it may be behind the journal, but never ahead of it. */
typedef struct {
    uint64_t number;
    int64_t checksum;
} head_note;

static head_note note_of(uint64_t number)
{
    return (head_note){number, af_checksum((int64_t)number, (af_reader){0})};
}

static af_database *database_of(af_journal *journal)
{
    return &((sqlite_journal *)journal)->database;
}

bool af_batch_insert(void *database, uint64_t number, af_reader batch, af_error *error)
{
    AF_RUN(database, "INSERT INTO batches VALUES (?, ?, ?)", AF_INT(number),
           AF_INT(af_checksum((int64_t)number, batch)), AF_BLOB(batch.bytes, batch.size));
    return af_database_ok(database, error);
}

static bool append(af_journal *journal, uint64_t number, af_reader batch, af_error *error)
{
    assert(number > 0 && !database_of(journal)->read_only);
    if (!af_batch_insert(database_of(journal), number, batch, error))
        return false;
    head_note note = note_of(number);
    (void)!pwrite(((sqlite_journal *)journal)->head, &note, sizeof note, 0);
    return true;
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

typedef struct {
    const af_obsolete *obsolete;
    af_map places; /* In obsolete->worlds, from 1, by world. */
    af_map dropped;
} sieve;

static bool is_obsolete(const sieve *by, const af_command *command)
{
    uint32_t place = af_map_get(&by->places, command->world);
    return af_map_get(&by->dropped, command->world) ||
           (place && command->position &&
            command->position <= by->obsolete->worlds.items[place - 1].position);
}

/* True if the batch has obsolete commands. `kept` then has the others. */
static bool sift(sieve *by, uint64_t number, af_reader batch, af_buffer *kept)
{
    af_command command;
    bool any = false;
    for (af_reader rest = batch; af_command_read(&rest, &command);) {
        if (!command.position && number <= by->obsolete->drops_through)
            af_map_set(&by->dropped, command.world, 1);
        any |= is_obsolete(by, &command);
    }
    kept->size = 0;
    while (any && af_command_read(&batch, &command))
        if (!is_obsolete(by, &command))
            af_command_append(kept, &command);
    return any;
}

/* From the last batch back, so that a drop is met before its world's commands. */
static void remove_obsolete(af_database *database, const af_obsolete *obsolete, uint64_t after,
                            uint64_t through)
{
    sieve by = {.obsolete = obsolete};
    af_buffer kept = {0};
    for (size_t i = 0; i < obsolete->worlds.count; i++)
        af_map_set(&by.places, obsolete->worlds.items[i].world, i + 1);
    AF_RUN(database, "BEGIN");
    sqlite3_stmt *rows = AF_QUERY(
        database, "SELECT * FROM batches WHERE number > ? AND number <= ? ORDER BY number DESC",
        AF_INT(after), AF_INT(through));
    while (af_database_step(database, rows)) {
        int64_t number = sqlite3_column_int64(rows, 0), checksum = sqlite3_column_int64(rows, 1);
        af_reader batch = af_column_bytes(rows, 2);
        /* A damaged batch is not to get a checksum that fits. */
        if (sift(&by, number, batch, &kept) && checksum == af_checksum(number, batch))
            AF_RUN(database, "UPDATE batches SET checksum = ?, commands = ? WHERE number = ?",
                   AF_INT(af_checksum(number, (af_reader){kept.bytes, kept.size})),
                   AF_BLOB(kept.bytes, kept.size), AF_INT(number));
    }
    AF_RUN(database, "COMMIT");
    af_buffer_free(&kept);
    af_map_free(&by.places);
    af_map_free(&by.dropped);
}

/* True if it has done so. */
static bool vacuum_if_cheap(af_database *database)
{
    af_database_use use = af_database_measure(database);
    bool is_cheap = use.used <= VACUUM_USED_BYTES_MAX && use.free > KEPT_FREE_BYTES;
    if (is_cheap)
        AF_RUN(database, "VACUUM");
    return is_cheap;
}

static bool purge(af_journal *journal, const af_obsolete *obsolete, bool *clean, af_error *error)
{
    af_database *database = database_of(journal);
    if (!trim(journal, obsolete->through, error))
        return false;
    remove_obsolete(database, obsolete, 0, INT64_MAX);
    vacuum_if_cheap(database);
    *clean = af_database_scrub(database, (const char *[]){"batches", NULL}, true);
    return af_database_ok(database, error);
}

static bool thin(af_journal *journal, uint64_t after, uint64_t through,
                 const af_stored_positions *worlds, af_error *error)
{
    remove_obsolete(database_of(journal), &(af_obsolete){.worlds = *worlds}, after, through);
    return af_database_ok(database_of(journal), error);
}

static bool tidy(af_journal *journal, af_tidiness *result, af_error *error)
{
    af_database *database = database_of(journal);
    bool must_empty = af_database_log_is_long(database) || vacuum_if_cheap(database);
    *result = must_empty && !af_database_empty_log(database) ? AF_TIDY_HELD : AF_TIDY_DONE;
    return af_database_ok(database, error);
}

static uint64_t last_batch(af_database *database)
{
    uint64_t trimmed = AF_RUN(database, "SELECT through FROM trimmed");
    uint64_t last = AF_RUN(database, "SELECT max(number) FROM batches");
    return AF_GREATER(trimmed, last);
}

static bool read_batches(af_journal *journal, uint64_t after, af_batch_visitor *visit,
                         void *context, af_error *error)
{
    af_database *database = database_of(journal);
    AF_RUN(database, "BEGIN"); /* One view of it, while a daemon may be writing. */
    if ((uint64_t)AF_RUN(database, "SELECT through FROM trimmed") > after ||
        last_batch(database) < after)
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
    if (((sqlite_journal *)journal)->head >= 0)
        close(((sqlite_journal *)journal)->head);
    af_database_close(database_of(journal));
    free(journal);
}

static int open_head(const af_database *database)
{
    af_buffer path = {0};
    af_buffer_printf(&path, "%s-head", database->path);
    int head = open((char *)path.bytes,
                    O_CLOEXEC | (database->read_only ? O_RDONLY : O_RDWR | O_CREAT), 0600);
    af_buffer_free(&path);
    return head;
}

static void check_whole(sqlite_journal *journal, af_journal_use use)
{
    af_database *database = &journal->database;
    if (database->is_new && use != AF_JOURNAL_MAKE)
        af_database_fail(database, "it is missing or empty, and may have held acknowledged "
                                   "commands; put it back beside state.db");
    if (use == AF_JOURNAL_READ_BACKUP &&
        !AF_RUN(database, "SELECT 1 FROM sqlite_schema WHERE name = 'batches'"))
        af_database_fail(
            database, "this is no backup, for it holds no journal; make one with `affect backup`");
    af_database_check(database);
    journal->head = database->failed ? -1 : open_head(database);
    head_note note;
    if (journal->head < 0 || pread(journal->head, &note, sizeof note, 0) != sizeof note ||
        note.checksum != note_of(note.number).checksum)
        return;
    uint64_t last = database->is_new ? 0 : last_batch(database);
    if (last < note.number)
        af_database_fail(database,
                         "it ends at batch %" PRIu64 ", and batch %" PRIu64
                         " was acknowledged; restore a backup, or delete journal.db-head to go on "
                         "without what is lost",
                         last, note.number);
}

af_journal *af_sqlite_journal_open(const char *path, af_journal_use use, af_error *error)
{
    sqlite_journal *made = af_alloc(sizeof *made);
    made->journal = (af_journal){append, trim, purge, thin, tidy, read_batches, close_journal};
    af_database_open(&made->database, path, use >= AF_JOURNAL_READ,
                     use == AF_JOURNAL_READ_BACKUP ? AF_STATE_FILE : AF_JOURNAL_FILE);
    check_whole(made, use);
    af_database_start(&made->database, AF_JOURNAL_FILE, PAGE_BYTES, af_journal_sql);
    /* Commits wait while the log is moved into the file, so it is kept short. */
    AF_RUN(&made->database, "PRAGMA wal_autocheckpoint = 1024");
    if (af_database_ok(&made->database, error))
        return &made->journal;
    close_journal(&made->journal);
    return NULL;
}
