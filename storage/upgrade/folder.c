#include "storage/upgrade/folder.h"

#include "storage/folder/recovery.h"
#include "storage/upgrade/old_records.h"
#include "storage/upgrade/spelling.h"
#include "storage/upgrade/visitors.h"

/* Whatever else someone has made in the file stays. */
static void drop_format_1(af_database *database)
{
    af_buffer drops = {0};
    sqlite3_stmt *rows = AF_QUERY(
        database,
        "SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view') AND (name GLOB "
        "'stored_*' OR name GLOB 'shown_*' OR name IN ('worlds', 'memberships', 'feelings', "
        "'characters', 'all_opinions', 'opinions', 'memories', 'facts', 'beliefs', 'goals', "
        "'tempers', 'in_mind', 'thoughts', 'links'))");
    while (af_database_step(database, rows))
        af_buffer_printf(&drops, "DROP %s \"%s\";", af_column_text(rows, 0),
                         af_column_text(rows, 1));
    af_buffer_printf(&drops, "DELETE FROM sqlite_stat1");
    af_database_execute(database, (char *)drops.bytes);
    af_buffer_free(&drops);
}

static bool respell_worlds(af_recovery *recovery, af_respelling *names, af_buffer *log,
                           af_error *error)
{
    af_texts all = {0};
    AF_EACH (recovered, &recovery->worlds)
        if (recovered->world)
            AF_PUSH(&all) = recovered->name;
    af_respell_world_names(names, &all, log);
    free(all.items);
    AF_EACH (recovered, &recovery->worlds)
        if (recovered->world &&
            !(recovered->world = af_world_respell(recovered->world, names, log, error)))
            return false;
    return true;
}

static void find_homes(af_recovery *recovery, af_respelling *names, af_buffer *log)
{
    af_visitors visitors = {0};
    AF_EACH (recovered, &recovery->worlds)
        if (recovered->world)
            af_visitors_survey(&visitors, recovered->world, af_respell(names, recovered->name));
    af_visitors_place(&visitors, log);
    AF_EACH (recovered, &recovery->worlds)
        if (recovered->world)
            af_visitors_note(&visitors, recovered->world, af_respell(names, recovered->name));
    af_visitors_free(&visitors);
}

/* Format 1 has no ledger, but its journal may have erases. */
static void write_erasures(af_state *state, const af_erasures *old, af_respelling *names)
{
    af_erasures erasures = {0};
    AF_EACH (each, old) {
        af_erasure entry = *each;
        entry.worlds = (char *)af_respell(names, entry.worlds);
        af_erasures_add(&erasures, entry);
    }
    af_state_add_erasures(state, &erasures);
    af_erasures_free(&erasures);
}

static bool rewrite(af_state *to, af_state *from, af_recovery *recovery, af_respelling *names,
                    af_error *error)
{
    af_buffer old_tokens = {0}, tokens = {0};
    bool owes_purge = af_state_owes_purge(from) || recovery->replay.has_erased;
    bool ok = af_state_read_tokens(from, &old_tokens, error);
    if (ok) {
        af_tokens_respell((af_reader){old_tokens.bytes, old_tokens.size}, names, &tokens);
        if (to == from) {
            af_database_execute(&to->database, "BEGIN IMMEDIATE");
            drop_format_1(&to->database);
            af_state_define(to);
        }
        af_state_write_tokens(to, (af_reader){tokens.bytes, tokens.size});
        write_erasures(to, &recovery->replay.erasures, names);
        AF_EACH (recovered, &recovery->worlds)
            if (recovered->world)
                af_state_write_world(to, recovered->id, af_respell(names, recovered->name),
                                     recovered->world);
        ok = af_state_commit(to, recovery->last_batch, owes_purge, error);
    }
    af_buffer_free(&old_tokens);
    af_buffer_free(&tokens);
    return ok;
}

/* SQLite deletes a database without a name when it is closed. */
static bool rewrite_to_temporary(af_folder *folder, af_recovery *recovery, af_respelling *names,
                                 af_error *error)
{
    af_state *old = folder->state;
    folder->state = af_state_open("", false);
    free(folder->state->database.path);
    folder->state->database.path = af_copy_text(old->database.path);
    bool ok =
        af_state_start(folder->state, error) && rewrite(folder->state, old, recovery, names, error);
    af_state_close(old);
    return ok;
}

bool af_upgrade_folder(af_folder *folder, af_buffer *log, af_error *error)
{
    af_database *database = &folder->state->database;
    int64_t format = AF_RUN(database, "PRAGMA user_version");
    if (format == AF_FORMAT_VERSION)
        return true;
    bool is_kept = !database->read_only;
    af_recovery recovery = {.replay.format = &af_format_1};
    af_respelling names = {0};
    bool ok = af_recovery_run(&recovery, folder->state, folder->journal, error) &&
              respell_worlds(&recovery, &names, log, error);
    if (ok)
        find_homes(&recovery, &names, log);
    ok = ok && (is_kept ? rewrite(folder->state, folder->state, &recovery, &names, error)
                        : rewrite_to_temporary(folder, &recovery, &names, error));
    if (ok)
        af_replay_report(&recovery.replay, log);
    if (ok && is_kept) {
        af_database_empty_log(database); /* It is as large as all the worlds. */
        ok = af_database_ok(database, error) || error->code == AF_CODE_LIMIT;
        af_buffer_printf(log, "upgraded the data folder from format %d to format %d\n", (int)format,
                         AF_FORMAT_VERSION);
    }
    folder->was_upgraded = ok;
    af_respelling_free(&names);
    af_recovery_free(&recovery);
    return ok;
}
