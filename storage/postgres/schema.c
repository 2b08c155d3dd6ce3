#include "storage/postgres/schema.h"

#include <inttypes.h>
#include <string.h>

extern const char af_cluster_tables_sql[], af_cluster_functions_sql[];

static bool check_encoding(af_postgres *postgres, af_error *error)
{
    const char *encoding = PQparameterStatus(postgres->link.connection, "server_encoding");
    return strcmp(encoding, "UTF8") == 0 || strcmp(encoding, "SQL_ASCII") == 0 ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "the cluster's database is in %s, which cannot hold every name; use UTF8",
                   encoding);
}

static bool make_tables(af_postgres *postgres, af_error *error)
{
    return af_postgres_run(postgres, af_cluster_tables_sql, error) &&
           af_postgres_run(postgres, af_cluster_functions_sql, error) &&
           af_rows_done(AF_TRY(postgres, error, "INSERT INTO cluster VALUES ($1, 0, '')",
                               AF_INT(AF_FORMAT_VERSION)));
}

static bool read_format(af_postgres *postgres, int64_t *format, af_error *error)
{
    PGresult *rows = AF_TRY(postgres, error, "SELECT format FROM cluster");
    if (!rows)
        return false;
    *format = af_rows_value(rows);
    return (*format >= 1 && *format <= AF_FORMAT_VERSION) ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "the cluster's database is of format %" PRId64
                   ", and this affectd knows only %d; run the release that the other nodes do",
                   *format, AF_FORMAT_VERSION);
}

/* An administrator may have made the schema, for a role that could not. */
static bool open_schema(af_postgres *postgres, int64_t *format, af_error *error)
{
    enum { HAS_TABLES, MAY_USE, MAY_CREATE, ROLE };
    PGresult *schema = AF_TRY(
        postgres, error,
        "SELECT EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = 'cluster'), "
        "has_schema_privilege(oid, 'USAGE'), has_schema_privilege(oid, 'CREATE'), "
        "quote_ident(current_user) FROM pg_namespace n WHERE nspname = 'affect'");
    if (!schema)
        return false;
    bool ok, has_tables = af_cell_int(schema, 0, HAS_TABLES);
    if (!PQntuples(schema))
        ok = af_postgres_run(postgres, "CREATE SCHEMA affect", error) ||
             (!postgres->may_pass &&
              af_fail(error, error->code,
                      "%s; have an administrator make the schema affect for this role",
                      error->text));
    else
        ok = (af_cell_int(schema, 0, MAY_USE) &&
              (has_tables || af_cell_int(schema, 0, MAY_CREATE))) ||
             af_fail(error, AF_CODE_UNAVAILABLE,
                     "the schema affect is closed to this role; have an administrator run GRANT "
                     "USAGE, CREATE ON SCHEMA affect TO %s",
                     PQgetvalue(schema, 0, ROLE));
    PQclear(schema);
    return ok && (has_tables ? read_format(postgres, format, error) : make_tables(postgres, error));
}

bool af_schema_open(af_postgres *postgres, int64_t *format, af_error *error)
{
    PQconninfoOption *options = PQconninfoParse(postgres->pool->primary.url, NULL);
    PQconninfoFree(options);
    if (!options) /* libpq's own message would repeat the password. */
        return af_fail(error, AF_CODE_INVALID,
                       "--cluster is no PostgreSQL address; write postgresql://USER@HOST/DATABASE");
    *format = AF_FORMAT_VERSION;
    /* Nodes often start together. */
    return af_postgres_run(postgres, "BEGIN; SELECT pg_advisory_xact_lock(hashtext('affectd'))",
                           error) &&
           check_encoding(postgres, error) && open_schema(postgres, format, error);
}
