#include "storage/postgres/postgres.h"

#include <assert.h>
#include <endian.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utlist.h>

enum {
    VALUES_MAX = 8,
    RETRY_MS = 100,
    REFUSED_RETRY_MS = 1000,
    BYTEA_OID = 17,
    INT8_OID = 20,
    TEXT_OID = 25
};

/* The SQLSTATEs, or their classes, of errors that end by themselves: a lost connection, a deadlock,
 * too many connections, a lock, a cancel or a shutdown, and a primary that has become a standby. */
static const char *const passing_states[] = {"08", "40", "53300", "55P03", "57", "25006", "25P03"};

/* Lives as long as one statement, with its repeats. */
typedef struct af_trouble {
    af_pool *pool;
    af_error cause;
    int64_t since_ms; /* 0 for an error that will not pass. */
    struct af_trouble *prev, *next;
} trouble;

/* Records what holds up the statement, and logs it if it is new. With no `cause`, the trouble is
 * over. */
static void note_trouble(trouble *own, const char *cause, bool may_pass, const char *what_next)
{
    af_pool *pool = own->pool;
    if (!cause && !own->prev)
        return;
    pthread_mutex_lock(&pool->primary.mutex);
    bool is_news = cause && (!own->prev || strcmp(cause, own->cause.text) != 0);
    if (!own->prev) {
        DL_APPEND(pool->troubles, own);
        own->since_ms = af_steady_ms();
    }
    if (cause) {
        af_error_set(&own->cause, AF_CODE_UNAVAILABLE, "%s", cause);
        own->since_ms = may_pass ? own->since_ms : 0;
    } else {
        DL_DELETE(pool->troubles, own);
        own->prev = NULL;
    }
    pthread_mutex_unlock(&pool->primary.mutex);
    if (is_news && pool->log)
        pool->log("%s%s", cause, what_next);
}

bool af_pool_trouble(af_pool *pool, int64_t lasted_ms, af_error *cause)
{
    const trouble *oldest = NULL, *one;
    pthread_mutex_lock(&pool->primary.mutex);
    DL_FOREACH (pool->troubles, one)
        if (!oldest || one->since_ms < oldest->since_ms)
            oldest = one;
    bool is_found = oldest && (!oldest->since_ms || af_steady_ms() - oldest->since_ms >= lasted_ms);
    if (is_found)
        *cause = oldest->cause;
    pthread_mutex_unlock(&pool->primary.mutex);
    return is_found;
}

static void on_waiting(void *context, const char *cause)
{
    char text[128];
    snprintf(text, sizeof text, "the cluster's database: %s", cause ? cause : "");
    note_trouble(context, cause ? text : NULL, true, "");
}

/* A commit that is cancelled while it waits for a standby succeeds, with only a warning. */
static void on_notice(void *context, const PGresult *notice)
{
    const char *source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
    ((af_postgres *)context)->was_warned |= source && strcmp(source, "SyncRepWaitForLSN") == 0;
}

void af_postgres_close(af_postgres *postgres)
{
    af_link_close(&postgres->link);
}

static PGresult *fail(af_postgres *postgres, bool may_pass, af_error *error)
{
    postgres->may_pass = may_pass;
    af_error_set(error, AF_CODE_UNAVAILABLE, "the cluster's database%s: %s",
                 may_pass ? "" : " refuses", error->text);
    af_postgres_close(postgres);
    return NULL;
}

static bool is_passing(const char *sqlstate)
{
    for (size_t i = 0; i < AF_COUNT(passing_states); i++)
        if (strncmp(sqlstate, passing_states[i], strlen(passing_states[i])) == 0)
            return true;
    return false;
}

static PGresult *outcome(af_postgres *postgres, bool was_sent, trouble *own, af_error *error)
{
    PGresult *rows = was_sent ? af_link_await(&postgres->link, on_waiting, own, error) : NULL;
    if (was_sent && !rows)
        return fail(postgres, true, error);
    ExecStatusType status = PQresultStatus(rows);
    if ((status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) && !postgres->was_warned)
        return rows;
    /* Only the server's first line: its details may quote the values. */
    const char *sqlstate = PQresultErrorField(rows, PG_DIAG_SQLSTATE),
               *cause = PQerrorMessage(postgres->link.connection);
    bool may_pass = !sqlstate || is_passing(sqlstate);
    postgres->met_damage = sqlstate && strcmp(sqlstate, "XX001") == 0;
    if (postgres->was_warned)
        af_error_set(error, AF_CODE_UNAVAILABLE,
                     "it could not confirm that a standby has a commit");
    else if (sqlstate)
        af_error_set(error, AF_CODE_UNAVAILABLE, "%s (SQLSTATE %s)",
                     PQresultErrorField(rows, PG_DIAG_MESSAGE_PRIMARY), sqlstate);
    else
        af_error_set(error, AF_CODE_UNAVAILABLE, "%.*s", (int)strcspn(cause, "\n"), cause);
    PQclear(rows);
    return fail(postgres, may_pass, error);
}

static bool ensure_open(af_postgres *postgres, af_error *error)
{
    af_link *link = &postgres->link;
    postgres->was_warned = postgres->met_damage = postgres->may_pass = false;
    if (link->connection && af_link_is_outdated(link)) {
        /* No new connection here, as the caller may be within a transaction. */
        af_error_set(error, AF_CODE_UNAVAILABLE, "another server has become the primary");
        return fail(postgres, true, error);
    }
    if (link->connection)
        return true;
    char setup[512];
    snprintf(setup, sizeof setup,
             "SET search_path = affect; SET statement_timeout = 0; SET lock_timeout = 0;"
             "SET client_min_messages = warning; SET jit = off;"
             "SET default_transaction_isolation = 'read committed';"
             "SELECT set_config('synchronous_commit', 'on', false)"
             " WHERE current_setting('synchronous_commit') IN ('off', 'local');"
             "%s affect_%" PRIu64,
             postgres->listens ? "LISTEN" : "UNLISTEN", postgres->node);
    snprintf(link->name, sizeof link->name, "affectd %" PRIu64, postgres->node);
    link->primary = &postgres->pool->primary;
    bool is_refused;
    if (!af_link_open(link, setup, &is_refused, error))
        return fail(postgres, !is_refused, error);
    PQsetNoticeReceiver(link->connection, on_notice, postgres);
    return true;
}

static bool send_statement(PGconn *connection, const char *sql, const af_sql_value *values)
{
    Oid types[VALUES_MAX];
    const char *bytes[VALUES_MAX];
    uint64_t numbers[VALUES_MAX];
    int sizes[VALUES_MAX], are_binary[VALUES_MAX], count = 0;
    for (const af_sql_value *value = values; value->type; value++, count++) {
        assert(count < VALUES_MAX && value->type != AF_SQL_FLOAT && value->type != AF_SQL_NULL);
        bool is_number = value->type == AF_SQL_INTEGER;
        numbers[count] = htobe64((uint64_t)value->integer);
        types[count] = is_number ? INT8_OID : value->type == AF_SQL_TEXT ? TEXT_OID : BYTEA_OID;
        sizes[count] = (int)(is_number ? sizeof *numbers : value->bytes.size);
        bytes[count] = is_number      ? (char *)&numbers[count]
                       : sizes[count] ? (const char *)value->bytes.bytes
                                      : "";
        are_binary[count] = true;
    }
    return PQsendQueryParams(connection, sql, count, types, bytes, sizes, are_binary, true);
}

/* `values` is NULL for a script. */
static PGresult *attempt(af_postgres *postgres, trouble *own, const char *sql,
                         const af_sql_value *values, af_error *error)
{
    if (!ensure_open(postgres, error))
        return NULL;
    PGconn *connection = postgres->link.connection;
    return outcome(postgres,
                   values ? send_statement(connection, sql, values) : PQsendQuery(connection, sql),
                   own, error);
}

PGresult *af_postgres_try(af_postgres *postgres, af_error *error, const char *sql,
                          const af_sql_value *values)
{
    /* Its caller hears of a failure, so it is no trouble of the whole pool's. */
    af_pool alone = {.primary = AF_PRIMARY(NULL), .log = postgres->pool->log};
    trouble own = {.pool = &alone};
    return attempt(postgres, &own, sql, values, error);
}

bool af_postgres_run(af_postgres *postgres, const char *script, af_error *error)
{
    return af_rows_done(af_postgres_try(postgres, error, script, NULL));
}

static PGresult *repeat(af_postgres *postgres, const char *sql, const af_sql_value *values,
                        bool ends_at_damage, af_error *error)
{
    trouble own = {.pool = postgres->pool};
    PGresult *rows;
    for (int failures = 0; !(rows = attempt(postgres, &own, sql, values, error)); failures++) {
        if (ends_at_damage && postgres->met_damage)
            break;
        note_trouble(&own, error->text, postgres->may_pass,
                     postgres->may_pass ? "; trying again"
                                        : "; waiting for an administrator to mend that");
        if (failures)
            poll(NULL, 0, postgres->may_pass ? RETRY_MS : REFUSED_RETRY_MS);
    }
    note_trouble(&own, NULL, true, "");
    return rows;
}

PGresult *af_postgres_retry(af_postgres *postgres, const char *sql, const af_sql_value *values)
{
    af_error error;
    return repeat(postgres, sql, values, false, &error);
}

PGresult *af_postgres_fetch(af_postgres *postgres, af_error *error, const char *sql,
                            const af_sql_value *values)
{
    return repeat(postgres, sql, values, true, error);
}

static bool take_notifications(af_postgres *postgres)
{
    bool any = false;
    for (PGnotify *notification; (notification = PQnotifies(postgres->link.connection)); any = true)
        PQfreemem(notification);
    return any;
}

void af_postgres_wait(af_postgres *postgres, int timeout_ms)
{
    if (!postgres->link.connection || take_notifications(postgres))
        return;
    poll(&(struct pollfd){PQsocket(postgres->link.connection), POLLIN, 0}, 1, timeout_ms);
    PQconsumeInput(postgres->link.connection);
    take_notifications(postgres);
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
    int size = vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    assert(size >= 0 && (size_t)size < sizeof item);
    bool is_first = !list->size;
    list->size -= !is_first;
    af_buffer_printf(list, "%c%s]", is_first ? '[' : ',', item);
}

void af_bundle_free(af_bundle *bundle)
{
    af_buffer_free(&bundle->slices);
    af_buffer_free(&bundle->bytes);
}
