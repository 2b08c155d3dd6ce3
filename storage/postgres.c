#include "storage/postgres.h"

#include <assert.h>
#include <endian.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { VALUES_MAX = 8, RETRY_MS = 100, BYTEA_OID = 17, INT8_OID = 20, TEXT_OID = 25 };

extern const char af_shared_sql[];

/* A commit that is cancelled while it waits for a standby succeeds, with only a warning. */
static void on_notice(void *context, const PGresult *notice)
{
    const char *source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
    ((af_postgres *)context)->was_warned |= source && strcmp(source, "SyncRepWaitForLSN") == 0;
}

void af_postgres_close(af_postgres *postgres)
{
    PQfinish(postgres->link);
    postgres->link = NULL;
}

static PGresult *checked(af_postgres *postgres, PGresult *rows, af_error *error)
{
    ExecStatusType status = PQresultStatus(rows);
    if ((status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) && !postgres->was_warned)
        return rows;
    const char *cause = postgres->was_warned ? "it could not confirm that a standby has a commit"
                                             : PQerrorMessage(postgres->link);
    af_error_set(error, AF_CODE_UNAVAILABLE, "the cluster's database: %.*s",
                 (int)strcspn(cause, "\n"), cause);
    PQclear(rows);
    af_postgres_close(postgres);
    return NULL;
}

static bool execute(af_postgres *postgres, const char *sql, af_error *error)
{
    return af_rows_done(checked(postgres, PQexec(postgres->link, sql), error));
}

static bool dial(af_postgres *postgres, af_error *error)
{
    char name[32], setup[512];
    snprintf(name, sizeof name, "affectd %" PRIu64, postgres->node);
    /* What stands before dbname is only a default. */
    const char *keys[] = {"connect_timeout",     "tcp_user_timeout",     "keepalives_idle",
                          "keepalives_interval", "target_session_attrs", "dbname",
                          "application_name",    "client_encoding",      NULL};
    const char *values[] = {"3", "5000", "2", "1", "read-write", postgres->url, name, "UTF8", NULL};
    postgres->was_warned = false;
    postgres->link = PQconnectdbParams(keys, values, true);
    if (PQstatus(postgres->link) != CONNECTION_OK)
        return checked(postgres, NULL, error);
    PQsetNoticeReceiver(postgres->link, on_notice, postgres);
    snprintf(setup, sizeof setup,
             "SET search_path = affect; SET statement_timeout = 0; SET lock_timeout = 0;"
             "SET client_min_messages = warning; SET jit = off;"
             "SET default_transaction_isolation = 'read committed';"
             "SELECT set_config('synchronous_commit', 'on', false)"
             " WHERE current_setting('synchronous_commit') IN ('off', 'local');"
             "%s affect_%" PRIu64,
             postgres->listens ? "LISTEN" : "UNLISTEN", postgres->node);
    return execute(postgres, setup, error);
}

PGresult *af_postgres_try(af_postgres *postgres, af_error *error, const char *sql,
                          const af_sql_value *values)
{
    Oid types[VALUES_MAX];
    const char *bytes[VALUES_MAX];
    uint64_t numbers[VALUES_MAX];
    int sizes[VALUES_MAX], are_binary[VALUES_MAX], count = 0;
    for (const af_sql_value *value = values; value->type; value++, count++) {
        assert(count < VALUES_MAX);
        bool is_number = value->type == SQLITE_INTEGER;
        numbers[count] = htobe64((uint64_t)value->integer);
        types[count] = is_number ? INT8_OID : value->type == SQLITE_TEXT ? TEXT_OID : BYTEA_OID;
        sizes[count] = (int)(is_number ? sizeof *numbers : value->bytes.size);
        bytes[count] = is_number      ? (char *)&numbers[count]
                       : sizes[count] ? (const char *)value->bytes.bytes
                                      : "";
        are_binary[count] = true;
    }
    if (!postgres->link && !dial(postgres, error))
        return NULL;
    return checked(postgres,
                   PQexecParams(postgres->link, sql, count, types, bytes, sizes, are_binary, true),
                   error);
}

PGresult *af_postgres_insist(af_postgres *postgres, const char *sql, const af_sql_value *values)
{
    af_error error, last;
    *last.text = '\0';
    for (PGresult *rows;; last = error) {
        if ((rows = af_postgres_try(postgres, &error, sql, values)))
            return rows;
        if (strcmp(error.text, last.text) != 0)
            postgres->complain(error.text);
        if (*last.text)
            poll(NULL, 0, RETRY_MS);
    }
}

static bool make_tables(af_postgres *postgres, af_error *error)
{
    /* Nodes often start together. */
    PGresult *missing;
    if (!execute(postgres, "BEGIN; SELECT pg_advisory_xact_lock(hashtext('affectd'))", error) ||
        !(missing =
              AF_TRY(postgres, error,
                     "SELECT NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'affect')")))
        return false;
    return (!af_rows_value(missing) ||
            (execute(postgres, af_shared_sql, error) &&
             af_rows_done(AF_TRY(postgres, error, "INSERT INTO cluster VALUES ($1, 0, '')",
                                 AF_INT(AF_FORMAT_VERSION))))) &&
           execute(postgres, "COMMIT", error);
}

bool af_postgres_prepare(af_postgres *postgres, af_error *error)
{
    PQconninfoOption *options = PQconninfoParse(postgres->url, NULL);
    PQconninfoFree(options);
    if (!options) /* libpq's own message would repeat the password. */
        return af_fail(error, AF_CODE_INVALID,
                       "--cluster is no PostgreSQL address; write postgresql://USER@HOST/DATABASE");
    if (!dial(postgres, error))
        return false;
    const char *encoding = PQparameterStatus(postgres->link, "server_encoding");
    if (strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        return af_fail(error, AF_CODE_UNAVAILABLE,
                       "the cluster's database is in %s, which cannot hold every name; use UTF8",
                       encoding);
    PGresult *rows;
    if (!make_tables(postgres, error) ||
        !(rows = AF_TRY(postgres, error, "SELECT format FROM cluster")))
        return false;
    int64_t format = af_rows_value(rows);
    return format == AF_FORMAT_VERSION ||
           af_fail(error, AF_CODE_UNAVAILABLE,
                   "the cluster's database is of format %" PRId64
                   ", and this affectd knows only %d; run the release that the other nodes do",
                   format, AF_FORMAT_VERSION);
}

static bool has_rung(af_postgres *postgres)
{
    bool rang = false;
    for (PGnotify *note; (note = PQnotifies(postgres->link)); rang = true)
        PQfreemem(note);
    return rang;
}

void af_postgres_wait(af_postgres *postgres, int timeout_ms)
{
    if (!postgres->link || has_rung(postgres))
        return;
    poll(&(struct pollfd){PQsocket(postgres->link), POLLIN, 0}, 1, timeout_ms);
    PQconsumeInput(postgres->link);
    has_rung(postgres);
}

af_reader af_cell_bytes(const PGresult *rows, int row, int column)
{
    return row < PQntuples(rows) ? (af_reader){(uint8_t *)PQgetvalue(rows, row, column),
                                               (size_t)PQgetlength(rows, row, column)}
                                 : (af_reader){0};
}

int64_t af_cell_int(const PGresult *rows, int row, int column)
{
    af_reader cell = af_cell_bytes(rows, row, column);
    uint64_t value = 0;
    for (size_t i = 0; i < cell.size; i++)
        value = value << 8 | cell.bytes[i];
    return (int64_t)value;
}

int64_t af_rows_value(PGresult *rows)
{
    int64_t value = af_cell_int(rows, 0, 0);
    PQclear(rows);
    return value;
}

bool af_rows_done(PGresult *rows)
{
    bool exist = rows != NULL;
    PQclear(rows);
    return exist;
}

void af_list_printf(af_buffer *list, const char *format, ...)
{
    char item[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    bool is_first = !list->size;
    list->size -= !is_first;
    af_buffer_printf(list, "%c%s]", is_first ? '[' : ',', item);
}

void af_bundle_free(af_bundle *bundle)
{
    af_buffer_free(&bundle->slices);
    af_buffer_free(&bundle->bytes);
}
