#include "storage/folder/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool finish(af_database *database, af_error *error)
{
    bool ok = af_database_ok(database, error);
    af_database_close(database);
    return ok;
}

static bool copy_state(const char *from, const char *to, af_error *error)
{
    af_database source;
    af_database_open(&source, from, true, AF_STATE_FILE);
    AF_RUN(&source, "VACUUM INTO ?", AF_TEXT(to));
    return finish(&source, error);
}

static bool add_to_backup(void *context, uint64_t number, af_reader batch, af_error *error)
{
    af_database *backup = context;
    AF_RUN(backup, "INSERT INTO batches VALUES (?, ?, ?)", AF_INT(number),
           AF_INT(af_checksum((int64_t)number, batch)), AF_BLOB(batch.bytes, batch.size));
    return af_database_ok(backup, error);
}

/* The copy lies in the data folder, so it finds the files that state.db lists. */
static bool add_filed_records(const char *path, af_error *error)
{
    af_state *copy = af_state_open(path, false);
    af_database_execute(&copy->database,
                        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                        "INSERT INTO stored_records SELECT key, checksum, filed(file, key) "
                        "FROM stored_places;"
                        "DELETE FROM stored_files; DELETE FROM stored_places; COMMIT");
    bool ok = af_database_ok(&copy->database, error);
    af_state_close(copy);
    return ok;
}

static bool add_journal(const af_folder *folder, const char *path, int64_t wall_ms, af_error *error)
{
    af_journal *journal =
        af_sqlite_journal_open(af_folder_path(folder, "journal.db").text, AF_JOURNAL_READ, error);
    if (!journal)
        return false;
    af_database backup;
    af_database_open(&backup, path, false, AF_STATE_FILE);
    af_database_execute(&backup, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    af_database_execute(&backup, af_journal_sql);
    af_database_execute(&backup, "CREATE TABLE taken (wall_ms INTEGER)");
    AF_RUN(&backup, "INSERT INTO taken VALUES (?)", AF_INT(wall_ms));
    uint64_t covered = AF_RUN(&backup, "SELECT batch FROM stored_checkpoint");
    AF_RUN(&backup, "UPDATE trimmed SET through = ?", AF_INT(covered));
    bool ok = journal->read(journal, covered, add_to_backup, &backup, error);
    AF_RUN(&backup, "COMMIT");
    journal->close(journal);
    return finish(&backup, error) && ok;
}

int af_backup_make(const af_folder *folder, int64_t wall_ms, af_error *error)
{
    af_path path = af_folder_path(folder, "backup.tmp");
    int fd = -1;
    af_folder_remove_database(folder, "backup.tmp");
    if (copy_state(folder->state->database.path, path.text, error) &&
        add_filed_records(path.text, error) && add_journal(folder, path.text, wall_ms, error) &&
        (fd = open(path.text, O_RDONLY | O_CLOEXEC)) < 0)
        af_error_set(error, AF_CODE_UNAVAILABLE, "cannot open %s: %s", path.text, strerror(errno));
    af_folder_remove_database(folder, "backup.tmp");
    return fd;
}

int64_t af_backup_taken(const af_folder *folder)
{
    af_database *database = &folder->state->database;
    return AF_RUN(database, "SELECT 1 FROM sqlite_schema WHERE name = 'taken'")
               ? AF_RUN(database, "SELECT wall_ms FROM taken")
               : 0;
}

typedef struct {
    af_journal *journal;
    uint64_t last;
} journal_copy;

static bool add_to_journal(void *context, uint64_t number, af_reader batch, af_error *error)
{
    journal_copy *to = context;
    return to->journal->append(to->journal, to->last = number, batch, error);
}

static bool split_journal(const char *backup, af_reader last_batch, const char *path,
                          uint64_t covered, af_error *error)
{
    af_journal *from = af_sqlite_journal_open(backup, AF_JOURNAL_READ_BACKUP, error);
    af_journal *to = from ? af_sqlite_journal_open(path, AF_JOURNAL_MAKE, error) : NULL;
    journal_copy copy = {to, covered};
    /* A purge leaves nothing in the log, which does not come along when the file is renamed. */
    bool ok = to && from->read(from, covered, add_to_journal, &copy, error) &&
              (!last_batch.size || add_to_journal(&copy, copy.last + 1, last_batch, error)) &&
              to->purge(to, &(af_obsolete){.through = covered}, &(bool){false}, error);
    if (to)
        to->close(to);
    if (from)
        from->close(from);
    return ok;
}

static bool split(const char *backup, af_reader last_batch, const af_folder *folder,
                  const af_buffer *tokens, af_error *error)
{
    af_path path = af_folder_path(folder, "state.new");
    if (!copy_state(backup, path.text, error))
        return false;
    af_state *state = af_state_open(path.text, false);
    af_database *database = &state->database;
    af_database_start(database, AF_STATE_FILE, 0, "");
    af_database_execute(database,
                        "PRAGMA secure_delete = ON; DROP TABLE batches; DROP TABLE trimmed; "
                        "DROP TABLE IF EXISTS taken");
    if (tokens) {
        af_state_write_tokens(state, (af_reader){tokens->bytes, tokens->size});
        AF_RUN(database, "COMMIT");
    }
    uint64_t covered = AF_RUN(database, "SELECT batch FROM stored_checkpoint");
    af_database_empty_log(database);
    bool ok = af_database_ok(database, error);
    af_state_close(state);
    return ok && split_journal(backup, last_batch, af_folder_path(folder, "journal.new").text,
                               covered, error);
}

/* From the first step to the last the folder has a state but no journal. No daemon starts on
 * that, so a crash cannot pair one old file with one new one. */
static bool put_in_place(const af_folder *folder, af_error *error)
{
    af_folder_remove_database(folder, "journal.db");
    af_folder_remove_companions(folder, "state.db");
    af_snapshot_files_remove(folder->path);
    unlinkat(folder->lock, AF_NODE_MARK, 0);
    return (!fsync(folder->lock) &&
            !renameat(folder->lock, "state.new", folder->lock, "state.db") &&
            !fsync(folder->lock) &&
            !renameat(folder->lock, "journal.new", folder->lock, "journal.db") &&
            !fsync(folder->lock)) ||
           af_fail(error, AF_CODE_UNAVAILABLE, "cannot put the files in %s: %s", folder->path,
                   strerror(errno));
}

static void remove_drafts(const af_folder *folder)
{
    af_folder_remove_database(folder, "state.new");
    af_folder_remove_database(folder, "journal.new");
}

bool af_backup_restore(const char *backup, af_reader last_batch, const char *path, bool overwrite,
                       const af_buffer *tokens, af_error *error)
{
    af_folder folder;
    if (!af_folder_lock(&folder, path, error))
        return false;
    bool ok =
        overwrite ||
        !(af_folder_size(&folder, "state.db") + af_folder_size(&folder, "journal.db")) ||
        af_fail(error, AF_CODE_CONFLICT,
                "%s holds data already; restore to another folder, or replace it with --overwrite",
                path);
    remove_drafts(&folder);
    ok = ok && split(backup, last_batch, &folder, tokens, error) && put_in_place(&folder, error);
    remove_drafts(&folder);
    af_folder_close(&folder);
    return ok;
}
