#include "server/cluster/restore.h"

#include <stdio.h>

#include "server/os/log.h"
#include "storage/postgres/erasures.h"
#include "storage/postgres/worlds.h"
#include "storage/upgrade/cluster.h"
#include "storage/upgrade/report.h"

/* Gives the names of the worlds that go. */
static bool clear(af_postgres *postgres, PGresult **deleted, af_error *error)
{
    PGresult *running;
    if (!af_rows_done(AF_TRY(postgres, error, "SELECT evict_if_lapsed(id) FROM nodes")) ||
        !af_rows_done(AF_TRY(postgres, error, "SELECT pg_advisory_xact_lock(owners_lock())")) ||
        !(running = AF_TRY(postgres, error, "SELECT count(*) FROM nodes")))
        return false;
    if (af_rows_value(running))
        return af_fail(error, AF_CODE_CONFLICT, "nodes are running; stop them all to overwrite");
    return (*deleted = AF_TRY(postgres, error, "DELETE FROM worlds RETURNING name"));
}

static bool erase_again(af_postgres *postgres, af_loaded_backup *backup, af_buffer *lines,
                        af_error *error)
{
    af_erasures ledger = {0};
    PGresult *rows = AF_TRY(postgres, error, AF_ERASURES_SQL, AF_INT(backup->taken_wall_ms));
    if (rows && !af_erasures_add_rows(&ledger, rows, error))
        af_log("%s", error->text);
    af_loaded_backup_erase(backup, &ledger, lines);
    af_erasures_free(&ledger);
    return af_rows_done(rows);
}

static bool add_world(af_postgres *postgres, af_host *host, af_error *error)
{
    af_sql_value head = AF_INT(host->summary.header.position);
    PGresult *made = AF_TRY(
        postgres, error,
        "WITH made AS (INSERT INTO worlds (name, saved) VALUES ($1, true) ON CONFLICT DO NOTHING "
        "RETURNING id) INSERT INTO heads SELECT id, $2 FROM made RETURNING world",
        AF_TEXT(host->name), head);
    if (!made)
        return false;
    int64_t id = af_rows_value(made);
    if (!id)
        return af_fail(error, AF_CODE_CONFLICT,
                       "the cluster has a world \"%s\" already; drop it, or replace all that the "
                       "cluster has with --overwrite",
                       host->name);
    return af_snapshot_store(postgres, id, host->world, error);
}

static bool add_tokens(af_postgres *postgres, af_tokens *backup, bool overwrite, af_error *error)
{
    PGresult *rows = AF_TRY(postgres, error, "SELECT tokens FROM cluster FOR UPDATE");
    if (!rows)
        return false;
    af_tokens tokens = {0};
    if (!af_tokens_decode(&tokens, af_cell_bytes(rows, 0, 0))) {
        puts("the cluster's tokens are damaged, and the backup's take their place");
        af_tokens_free(&tokens);
        tokens = (af_tokens){0};
    }
    PQclear(rows);
    if (overwrite || !af_tokens_are_needed(&tokens))
        af_tokens_merge(&tokens, backup);
    else if (backup->all.count)
        puts("the cluster keeps its own tokens, and the backup's are left out");
    af_buffer encoded = {0};
    af_tokens_encode(&tokens, &encoded);
    bool ok = af_rows_done(AF_TRY(
        postgres, error, "UPDATE cluster SET tokens = $1, tokens_version = tokens_version + 1",
        AF_BLOB(encoded.bytes, encoded.size)));
    af_buffer_free(&encoded);
    af_tokens_free(&tokens);
    return ok;
}

bool af_cluster_restore(const af_settings *settings, af_loaded_backup *backup, af_error *error)
{
    af_pool pool = {.primary = AF_PRIMARY(settings->cluster), .log = af_log};
    af_postgres postgres = {.pool = &pool};
    PGresult *deleted = NULL;
    af_buffer erased = {0};
    bool ok = af_postgres_prepare(&postgres, error) &&
              af_rows_done(AF_TRY(&postgres, error, "BEGIN")) &&
              (!settings->overwrite || clear(&postgres, &deleted, error)) &&
              erase_again(&postgres, backup, &erased, error);
    for (af_host *host = backup->hosts->by_name; ok && host; host = host->hh.next)
        ok = add_world(&postgres, host, error);
    ok = ok && af_erasures_store(&postgres, backup->erasures, error) &&
         add_tokens(&postgres, backup->tokens, settings->overwrite, error) &&
         af_rows_done(AF_TRY(&postgres, error, "SELECT ring(id) FROM nodes")) &&
         af_rows_done(AF_TRY(&postgres, error, "COMMIT"));
    for (int row = 0; ok && deleted && row < PQntuples(deleted); row++)
        af_log("deleted the world \"%s\": a backup has replaced the cluster's worlds",
               PQgetvalue(deleted, row, 0));
    af_report_flush(&erased, ok ? af_log : NULL);
    PQclear(deleted);
    af_postgres_close(&postgres);
    return ok;
}
