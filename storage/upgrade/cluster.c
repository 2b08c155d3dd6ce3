#include "storage/upgrade/cluster.h"

#include "storage/postgres/erasures.h"
#include "storage/postgres/schema.h"
#include "storage/postgres/worlds.h"
#include "storage/upgrade/old_records.h"
#include "storage/upgrade/spelling.h"
#include "storage/upgrade/visitors.h"

extern const char af_upgrade_cluster_sql[], af_cluster_functions_sql[];

static bool check_stopped(af_postgres *postgres, af_error *error)
{
    PGresult *running = AF_TRY(postgres, error,
                               "SELECT address FROM nodes WHERE renewed + lease >= "
                               "clock_timestamp() ORDER BY address");
    bool ok = running && (!PQntuples(running) ||
                          af_fail(error, AF_CODE_CONFLICT,
                                  "the cluster's database is of format 1, and the node at %s still "
                                  "holds a lease there; stop every node of the old release, and "
                                  "this one will upgrade the database when it starts",
                                  PQgetvalue(running, 0, 0)));
    PQclear(running);
    return ok;
}

static bool upgrade_tables(af_postgres *postgres, af_error *error)
{
    /* It looks before it locks too, so that a refusal does not hold up a running cluster. */
    return check_stopped(postgres, error) &&
           af_postgres_run(postgres, "SELECT pg_advisory_xact_lock(owners_lock()); LOCK nodes",
                           error) &&
           check_stopped(postgres, error) &&
           af_postgres_run(postgres, af_upgrade_cluster_sql, error) &&
           af_postgres_run(postgres, af_cluster_functions_sql, error);
}

typedef struct {
    af_postgres *postgres;
    af_replay replay;
    af_respelling names; /* Of the worlds. */
    af_visitors visitors;
    af_buffer *log;
} upgrade;

static af_world *load_world(upgrade *u, af_respelling *worlds, const char *name, af_error *error)
{
    PGresult *rows = AF_TRY(u->postgres, error, AF_STORED_WORLD_SQL, AF_TEXT(name));
    if (!rows)
        return NULL;
    af_stored_world stored;
    af_world *world = af_stored_world_read(&stored, rows, error)
                          ? af_stored_world_rebuild(&u->replay, name, &stored, error)
                          : NULL;
    af_stored_world_free(&stored);
    if (!world)
        af_error_set(error, error->code, "cannot upgrade the world \"%s\": %s", name, error->text);
    return world ? af_world_respell(world, worlds, u->log, error) : NULL;
}

/* The world is loaded again afterwards, and is reported on then. */
static bool survey_world(upgrade *u, const char *name, af_error *error)
{
    upgrade unlogged = {.postgres = u->postgres, .replay.format = &af_format_1};
    af_world *world = load_world(&unlogged, &u->names, name, error);
    af_replay_free(&unlogged.replay);
    if (!world)
        return false;
    af_visitors_survey(&u->visitors, world, af_respell(&u->names, name));
    af_world_destroy(world);
    return true;
}

/* Its snapshot and its commands give way to one whole snapshot. */
static bool upgrade_world(upgrade *u, int64_t id, const char *name, af_error *error)
{
    af_world *world = load_world(u, &u->names, name, error);
    if (!world)
        return false;
    af_visitors_note(&u->visitors, world, af_respell(&u->names, name));
    bool ok = af_rows_done(AF_TRY(u->postgres, error,
                                  "WITH j AS (DELETE FROM journal WHERE world = $1), "
                                  "p AS (DELETE FROM pieces WHERE world = $1), "
                                  "s AS (DELETE FROM snapshots WHERE world = $1) "
                                  "UPDATE worlds SET name = $2 WHERE id = $1",
                                  AF_INT(id), AF_TEXT(af_respell(&u->names, name)))) &&
              af_snapshot_store(u->postgres, id, world, error);
    af_world_destroy(world);
    return ok;
}

static bool upgrade_worlds(upgrade *u, af_error *error)
{
    PGresult *rows =
        AF_TRY(u->postgres, error, "SELECT id, name FROM worlds WHERE saved ORDER BY id");
    af_texts names = {0};
    for (int row = 0; rows && row < PQntuples(rows); row++)
        AF_PUSH(&names) = PQgetvalue(rows, row, 1);
    af_respell_world_names(&u->names, &names, u->log);
    bool ok = rows;
    for (size_t i = 0; ok && i < names.count; i++)
        ok = survey_world(u, names.items[i], error);
    af_visitors_place(&u->visitors, u->log);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = upgrade_world(u, af_cell_int(rows, (int)i, 0), names.items[i], error);
    free(names.items);
    PQclear(rows);
    return ok;
}

static bool upgrade_tokens(upgrade *u, af_error *error)
{
    PGresult *old = AF_TRY(u->postgres, error, "SELECT tokens FROM cluster");
    if (!old)
        return false;
    af_buffer tokens = {0};
    af_tokens_respell(af_cell_bytes(old, 0, 0), &u->names, &tokens);
    PQclear(old);
    bool ok = af_rows_done(AF_TRY(u->postgres, error, "UPDATE cluster SET tokens = $1",
                                  AF_BLOB(tokens.bytes, tokens.size)));
    af_buffer_free(&tokens);
    return ok;
}

static bool upgrade_cluster(af_postgres *postgres, af_buffer *log, af_error *error)
{
    upgrade u = {.postgres = postgres, .replay.format = &af_format_1, .log = log};
    bool ok = upgrade_tables(postgres, error) && upgrade_worlds(&u, error) &&
              upgrade_tokens(&u, error) && af_erasures_store(postgres, &u.replay.erasures, error);
    af_replay_report(&u.replay, log);
    af_buffer_printf(log, "upgraded the cluster's database from format 1 to format %d\n",
                     AF_FORMAT_VERSION);
    af_respelling_free(&u.names);
    af_visitors_free(&u.visitors);
    af_replay_free(&u.replay);
    return ok;
}

bool af_postgres_prepare(af_postgres *postgres, af_error *error)
{
    int64_t format;
    af_buffer log = {0};
    bool ok = af_schema_open(postgres, &format, error) &&
              (format == AF_FORMAT_VERSION || upgrade_cluster(postgres, &log, error)) &&
              af_postgres_run(postgres, "COMMIT", error);
    af_report_flush(&log, ok ? postgres->pool->log : NULL);
    return ok;
}
