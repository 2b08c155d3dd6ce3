#include "storage/postgres/backup.h"

#include "storage/folder/backup.h"
#include "storage/postgres/erasures.h"
#include "storage/postgres/worlds.h"

/* Space is needed for the scratch state, its log and the backup, with one more share left for
 * the node's own checkpoints. */
enum { COPIES_NEEDED = 4 };

typedef struct {
    af_postgres *postgres;
    af_folder folder;
    uint64_t batches;
} copying;

static bool copy_commands(copying *copy, uint64_t world, af_reader batch, af_error *error)
{
    af_buffer renumbered = {0};
    for (af_command command; af_command_read(&batch, &command);) {
        command.world = world;
        af_command_append(&renumbered, &command);
    }
    af_journal *journal = copy->folder.journal;
    bool ok = journal->append(journal, ++copy->batches,
                              (af_reader){renumbered.bytes, renumbered.size}, error);
    af_buffer_free(&renumbered);
    return ok;
}

static bool copy_world(copying *copy, uint64_t world, const char *name, af_error *error)
{
    PGresult *rows = AF_TRY(copy->postgres, error, AF_STORED_WORLD_SQL, AF_TEXT(name));
    if (!rows)
        return false;
    af_stored_world stored;
    bool ok = af_stored_world_read(&stored, rows, error) ||
              af_fail(error, error->code, "the world \"%s\": %s", name, error->text);
    for (size_t i = 0; ok && i < stored.pieces.count; i++)
        af_state_write(copy->folder.state, 1, world, name, stored.pieces.items[i]);
    for (size_t i = 0; ok && i < stored.batches.count; i++)
        ok = copy_commands(copy, world, stored.batches.items[i], error);
    af_stored_world_free(&stored);
    return ok;
}

static bool copy_erasures(copying *copy, af_error *error)
{
    af_erasures erasures = {0};
    PGresult *rows = AF_TRY(copy->postgres, error, AF_ERASURES_SQL, AF_INT(0));
    /* A damaged row cannot be mended, and is no reason to go without backups. */
    if (rows && !af_erasures_add_rows(&erasures, rows, error) && copy->postgres->pool->log)
        copy->postgres->pool->log("%s", error->text);
    af_state_add_erasures(copy->folder.state, &erasures);
    af_erasures_free(&erasures);
    return af_rows_done(rows);
}

static bool check_space(copying *copy, af_error *error)
{
    PGresult *size =
        AF_TRY(copy->postgres, error, "SELECT sum(length(bytes))::bigint FROM contents");
    if (!size)
        return false;
    return af_folder_free_space(&copy->folder) / COPIES_NEEDED > (uint64_t)af_rows_value(size) ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "this node's disk has no room for %d copies of the cluster's worlds; free some "
                   "space",
                   COPIES_NEEDED);
}

static bool copy_all(copying *copy, af_error *error)
{
    af_postgres *postgres = copy->postgres;
    PGresult *tokens = NULL, *names = NULL;
    bool ok =
        check_space(copy, error) &&
        af_rows_done(AF_TRY(postgres, error, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")) &&
        copy_erasures(copy, error) &&
        (tokens = AF_TRY(postgres, error, "SELECT tokens FROM cluster")) &&
        (names = AF_TRY(postgres, error, "SELECT name FROM worlds WHERE saved ORDER BY id"));
    if (ok)
        af_state_write_tokens(copy->folder.state, af_cell_bytes(tokens, 0, 0));
    for (int row = 0; ok && row < PQntuples(names); row++)
        ok = copy_world(copy, row + 1, PQgetvalue(names, row, 0), error);
    PQclear(tokens);
    PQclear(names);
    af_postgres_close(postgres); /* Which ends the transaction. */
    return ok && af_state_commit(copy->folder.state, 0, false, error);
}

int af_postgres_backup_make(af_postgres settings, const af_folder *folder, int64_t wall_ms,
                            af_error *error)
{
    copying copy = {.postgres = &settings};
    int fd = -1;
    af_folder_remove_scratch(folder);
    if (af_folder_open(&copy.folder, af_folder_path(folder, AF_SCRATCH_FOLDER).text, error)) {
        if (copy_all(&copy, error))
            fd = af_backup_make(&copy.folder, wall_ms, error);
        af_folder_close(&copy.folder);
    }
    af_folder_remove_scratch(folder);
    return fd;
}
