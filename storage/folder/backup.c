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
    bool ok = journal->read(journal, covered, af_batch_insert, &backup, error);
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

static bool copy_commands(const af_restoration *contents, journal_copy *copy, af_error *error)
{
    af_journal *from = af_sqlite_journal_open(contents->backup, AF_JOURNAL_READ_BACKUP, error);
    if (!from)
        return false;
    bool ok = from->read(from, copy->last, add_to_journal, copy, error) &&
              (!contents->last_batch.size ||
               add_to_journal(copy, copy->last + 1, contents->last_batch, error));
    from->close(from);
    return ok;
}

static bool draft_journal(const af_restoration *contents, const char *path, uint64_t covered,
                          af_error *error)
{
    af_journal *to = af_sqlite_journal_open(path, AF_JOURNAL_MAKE, error);
    if (!to)
        return false;
    /* A purge leaves nothing in the log, which does not come along when the file is renamed. */
    bool ok = (!contents->backup || copy_commands(contents, &(journal_copy){to, covered}, error)) &&
              to->purge(to, &(af_obsolete){.through = covered}, &(bool){false}, error);
    to->close(to);
    return ok;
}

static bool write_worlds(const af_restoration *contents, af_state *state, af_error *error)
{
    if (!af_state_start(state, error))
        return false;
    AF_EACH (each, &contents->worlds)
        af_state_write_world(state, each->id, each->name, each->world);
    return af_state_commit(state, 0, false, error);
}

static bool drop_journal(af_database *database, af_error *error)
{
    af_database_start(database, AF_STATE_FILE, 0, "");
    af_database_execute(database,
                        "PRAGMA secure_delete = ON; DROP TABLE batches; DROP TABLE trimmed; "
                        "DROP TABLE IF EXISTS taken");
    return af_database_ok(database, error);
}

static bool make_drafts(const af_restoration *contents, const af_folder *folder, af_error *error)
{
    af_path path = af_folder_path(folder, "state.new");
    if (contents->backup && !copy_state(contents->backup, path.text, error))
        return false;
    af_state *state = af_state_open(path.text, false);
    af_database *database = &state->database;
    bool ok =
        contents->backup ? drop_journal(database, error) : write_worlds(contents, state, error);
    af_state_add_erasures(state, &contents->erasures);
    if (contents->tokens)
        af_state_write_tokens(state, (af_reader){contents->tokens->bytes, contents->tokens->size});
    AF_RUN(database, "COMMIT");
    uint64_t covered = AF_RUN(database, "SELECT batch FROM stored_checkpoint");
    af_database_empty_log(database);
    ok = ok && af_database_ok(database, error);
    af_state_close(state);
    return ok &&
           draft_journal(contents, af_folder_path(folder, "journal.new").text, covered, error);
}

/* From the first step to the last the folder has a state but no journal. No daemon starts on
 * that, so a crash cannot pair one old file with one new one. */
static bool put_in_place(const af_folder *folder, af_error *error)
{
    af_folder_remove_database(folder, "journal.db");
    af_folder_remove_database(folder, "history.db");
    af_folder_remove_database(folder, "backup.tmp");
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

bool af_backup_restore(const af_restoration *contents, const char *path, bool overwrite,
                       af_error *error)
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
    ok = ok && make_drafts(contents, &folder, error) && put_in_place(&folder, error);
    remove_drafts(&folder);
    af_folder_close(&folder);
    return ok;
}

static bool read_erasures(const char *folder, const char *file, af_erasures *erasures,
                          af_error *error)
{
    af_state *state =
        af_state_open(af_folder_path(&(af_folder){.path = (char *)folder}, file).text, true);
    bool ok = af_state_read_erasures(state, erasures, error);
    af_state_close(state);
    return ok;
}

bool af_backup_keep_erasures(const char *folder, af_erasures *erasures, af_error *error)
{
    /* A restore that was cut short has deleted the logs, and left what they held in its draft. */
    read_erasures(folder, "state.new", erasures, error);
    return read_erasures(folder, "state.db", erasures, error);
}
