#include "storage/postgres/primary.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    CONNECT_MS = 3000, /* For each address, unless the URL has a connect_timeout. */
    POLL_MS = 100,
    CHECK_AFTER_MS = 1000, /* Of silence. */
};

/* What a check may find of a silent statement. */
typedef enum { AT_WORK, IN_TRANSIT, LOST, SERVER_SILENT } finding;

/* So many checks in a row that find the same give the statement up. */
static const struct {
    int checks;
    const char *cause;
} limits[] = {
    [IN_TRANSIT] = {60, "a statement or its answer is stuck on the way"},
    [LOST] = {5, "a statement or its answer was lost"},
    [SERVER_SILENT] = {2, "its server has stopped answering"},
};

/* A check also ends as soon as the socket of the `statement` that it asks about is ready. */
typedef struct {
    int64_t until_ms;
    struct pollfd statement;
} deadline;

int64_t af_steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool await(PGconn *connection, short events, deadline *limit)
{
    struct pollfd ends[] = {{PQsocket(connection), events, 0}, limit->statement};
    for (;;) {
        int64_t left_ms = limit->until_ms - af_steady_ms();
        if (poll(ends, AF_COUNT(ends), (int)AF_GREATER(left_ms, 0)) >= 0 || errno != EINTR)
            break;
    }
    limit->statement = ends[1];
    return ends[0].revents && !ends[1].revents;
}

static bool is_error(const PGresult *rows)
{
    return rows && PQresultStatus(rows) == PGRES_FATAL_ERROR;
}

static void discard(PGresult **rows)
{
    PQclear(*rows);
    *rows = NULL;
}

/* Sends and receives what it can, and returns the events to wait for, or 0 at the end. The
 * server sends a statement's rows before it commits, so rows are dropped if the connection fails
 * before the end. */
static short transfer(PGconn *connection, PGresult **rows)
{
    int unsent = PQflush(connection);
    if (unsent < 0 || !PQconsumeInput(connection)) {
        if (!is_error(*rows))
            discard(rows);
        return 0;
    }
    while (!PQisBusy(connection)) {
        PGresult *next = PQgetResult(connection);
        if (!next)
            return 0;
        if (is_error(*rows)) {
            PQclear(next);
        } else {
            PQclear(*rows);
            *rows = next;
        }
    }
    return unsent ? POLLIN | POLLOUT : POLLIN;
}

/* For statements that take no time on a healthy server. Their rows are text. */
static PGresult *ask(PGconn *connection, const char *sql, deadline *limit)
{
    PGresult *rows = NULL;
    if (!PQsendQuery(connection, sql))
        return NULL;
    for (short events; (events = transfer(connection, &rows));)
        if (!await(connection, events, limit)) {
            discard(&rows);
            break;
        }
    return rows;
}

static int64_t number_in(const PGresult *rows, int column, int base)
{
    return PQntuples(rows) ? strtoll(PQgetvalue(rows, 0, column), NULL, base) : 0;
}

/* Always returns a connection, whose PQstatus tells how far it got. */
static PGconn *connect_to(const af_link *link, const af_endpoint *endpoint, deadline *limit)
{
    /* What stands before dbname is only a default. */
    const char *keys[] = {"tcp_user_timeout",
                          "keepalives_idle",
                          "keepalives_interval",
                          "dbname",
                          "host",
                          "hostaddr",
                          "port",
                          "target_session_attrs",
                          "application_name",
                          "client_encoding",
                          NULL};
    const char *values[] = {"5000",
                            "2",
                            "1",
                            link->primary->url,
                            endpoint->host,
                            endpoint->address,
                            endpoint->port,
                            "read-write",
                            link->name,
                            "UTF8",
                            NULL};
    limit->until_ms = af_steady_ms() + link->connect_ms;
    PGconn *connection = PQconnectStartParams(keys, values, true);
    PQsetErrorVerbosity(connection,
                        PQERRORS_VERBOSE); /* Nothing else gives a refusal's SQLSTATE. */
    PostgresPollingStatusType step = PGRES_POLLING_WRITING;
    while (PQstatus(connection) != CONNECTION_BAD && step != PGRES_POLLING_OK &&
           await(connection, step == PGRES_POLLING_READING ? POLLIN : POLLOUT, limit))
        step = PQconnectPoll(connection);
    PQsetErrorVerbosity(connection, PQERRORS_DEFAULT);
    if (PQstatus(connection) == CONNECTION_OK)
        PQsetnonblocking(connection, true);
    limit->until_ms = af_steady_ms() + link->connect_ms;
    return connection;
}

static bool has_sqlstate(const PGconn *connection, const char *sqlstate)
{
    char mark[16];
    snprintf(mark, sizeof mark, ":  %s", sqlstate);
    return strstr(PQerrorMessage(connection), mark);
}

static bool read_lineage(PGconn *connection, af_lineage *lineage, deadline *limit)
{
    PGresult *rows = ask(connection,
                         "SELECT system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8) "
                         "FROM pg_control_system()",
                         limit);
    bool is_answered = rows;
    *lineage = (af_lineage){number_in(rows, 0, 10), number_in(rows, 1, 16)};
    PQclear(rows);
    return is_answered;
}

static bool is_older(af_lineage first, af_lineage second)
{
    return first.system == second.system && first.timeline < second.timeline;
}

/* False for a primary that has been replaced, though it may not know so. */
static bool adopt(af_primary *primary, const af_endpoint *endpoint, af_lineage lineage)
{
    pthread_mutex_lock(&primary->mutex);
    bool is_current = !is_older(lineage, primary->lineage);
    if (is_current) {
        primary->endpoint = *endpoint;
        primary->lineage = lineage;
    }
    pthread_mutex_unlock(&primary->mutex);
    return is_current;
}

bool af_link_is_outdated(const af_link *link)
{
    pthread_mutex_lock(&link->primary->mutex);
    bool is_outdated = is_older(link->lineage, link->primary->lineage);
    pthread_mutex_unlock(&link->primary->mutex);
    return is_outdated;
}

static bool is_same(const af_endpoint *first, const af_endpoint *second)
{
    return strcmp(first->host, second->host) == 0 && strcmp(first->address, second->address) == 0 &&
           strcmp(first->port, second->port) == 0;
}

static const char *option(const PQconninfoOption *options, const char *keyword)
{
    while (options && options->keyword && strcmp(options->keyword, keyword) != 0)
        options++;
    return options && options->val ? options->val : "";
}

/* Copies the first of a list's items and moves on, but never past the last. True if there are more.
 */
static bool take_item(const char **list, char *item, size_t size)
{
    size_t length = strcspn(*list, ",");
    snprintf(item, size, "%.*s", (int)length, *list);
    bool has_more = (*list)[length];
    *list += has_more ? length + 1 : 0;
    return has_more;
}

/* When it does not block, libpq never moves on from an address that hangs. So it is given one
 * address at a time. */
static void add_addresses(af_link *link, af_endpoint endpoint)
{
    struct addrinfo *found;
    if (*endpoint.address || !*endpoint.host || strchr("/@", *endpoint.host) ||
        getaddrinfo(endpoint.host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found)) {
        AF_PUSH(&link->endpoints) = endpoint;
        return;
    }
    for (const struct addrinfo *one = found; one; one = one->ai_next)
        if (!getnameinfo(one->ai_addr, one->ai_addrlen, endpoint.address, sizeof endpoint.address,
                         NULL, 0, NI_NUMERICHOST))
            AF_PUSH(&link->endpoints) = endpoint;
    freeaddrinfo(found);
}

static void list_endpoints(af_link *link)
{
    /* A connection that cannot start, for the options that libpq has gathered from the URL, the
     * environment and any service file. */
    PGconn *unstarted = PQconnectStartParams((const char *[]){"dbname", "sslmode", NULL},
                                             (const char *[]){link->primary->url, "?", NULL}, true);
    PQconninfoOption *options = PQconninfo(unstarted);
    const char *hosts = option(options, "host"), *addresses = option(options, "hostaddr"),
               *ports = option(options, "port");
    int64_t connect_s = strtol(option(options, "connect_timeout"), NULL, 10);
    link->connect_ms = connect_s > 0 ? 1000 * AF_LESSER(connect_s, 3600) : CONNECT_MS;
    for (bool has_more = true; has_more;) {
        af_endpoint endpoint = {0};
        has_more = take_item(&hosts, endpoint.host, sizeof endpoint.host);
        has_more |= take_item(&addresses, endpoint.address, sizeof endpoint.address);
        take_item(&ports, endpoint.port, sizeof endpoint.port);
        if (!*endpoint.port)
            snprintf(endpoint.port, sizeof endpoint.port, "5432");
        add_addresses(link, endpoint);
    }
    PQconninfoFree(options);
    PQfinish(unstarted);

    pthread_mutex_lock(&link->primary->mutex);
    AF_EACH (endpoint, &link->endpoints)
        if (is_same(endpoint, &link->primary->endpoint)) {
            *endpoint = link->endpoints.items[0];
            link->endpoints.items[0] = link->primary->endpoint;
        }
    pthread_mutex_unlock(&link->primary->mutex);
}

static bool failed(const PGconn *connection, af_error *error)
{
    const char *cause = PQerrorMessage(connection);
    return af_fail(error, AF_CODE_UNAVAILABLE, "%.*s", (int)strcspn(cause, "\n"), cause);
}

static bool open_at(af_link *link, const af_endpoint *endpoint, const char *setup, af_error *error)
{
    deadline limit = {.statement.fd = -1};
    PGconn *connection = link->connection = connect_to(link, endpoint, &limit);
    PGresult *rows = PQstatus(connection) == CONNECTION_OK ? ask(connection, setup, &limit) : NULL;
    bool is_set_up = rows && !is_error(rows), is_silent = !rows;
    PQclear(rows);
    if (is_set_up) {
        rows = ask(connection, "SELECT pg_backend_pid()", &limit);
        link->backend = number_in(rows, 0, 10);
        PQclear(rows);
        is_silent = !link->backend || !read_lineage(connection, &link->lineage, &limit);
    }
    if (PQstatus(connection) == CONNECTION_BAD || (!is_set_up && !is_silent))
        return failed(connection, error);
    link->endpoint = *endpoint;
    return (!is_silent && adopt(link->primary, endpoint, link->lineage)) ||
           af_fail(error, AF_CODE_UNAVAILABLE, "the server at %s, port %s, %s", PQhost(connection),
                   endpoint->port,
                   is_silent ? "does not answer" : "is a primary that another has replaced");
}

bool af_link_open(af_link *link, const char *setup, bool *is_refused, af_error *error)
{
    assert(!link->connection && !link->endpoints.count);
    af_buffer causes = {0};
    *is_refused = false;
    list_endpoints(link);
    AF_EACH (endpoint, &link->endpoints) {
        if (open_at(link, endpoint, setup, error)) {
            af_buffer_free(&causes);
            return true;
        }
        /* A wrong password or role, no such database, or no right to it. */
        *is_refused |=
            PQconnectionNeedsPassword(link->connection) || has_sqlstate(link->connection, "28") ||
            has_sqlstate(link->connection, "3D000") || has_sqlstate(link->connection, "42501");
        af_buffer_printf(&causes, "%s%s", causes.size ? "; " : "", error->text);
        PQfinish(link->connection);
        link->connection = NULL;
    }
    af_error_set(error, AF_CODE_UNAVAILABLE, "%s",
                 causes.size ? (char *)causes.bytes : "its host has no address");
    af_buffer_free(&causes);
    af_link_close(link);
    return false;
}

void af_link_close(af_link *link)
{
    PQfinish(link->connection);
    link->connection = NULL;
    free(link->endpoints.items);
    memset(&link->endpoints, 0, sizeof link->endpoints);
}

static void look_for_successor(af_link *link, deadline *limit)
{
    AF_EACH (endpoint, &link->endpoints) {
        if (is_same(endpoint, &link->endpoint) || limit->statement.revents ||
            af_link_is_outdated(link))
            continue;
        PGconn *connection = connect_to(link, endpoint, limit);
        af_lineage lineage;
        if (PQstatus(connection) == CONNECTION_OK && read_lineage(connection, &lineage, limit) &&
            is_older(link->lineage, lineage))
            adopt(link->primary, endpoint, lineage);
        PQfinish(connection);
    }
}

static finding check_backend(const af_link *link, deadline *limit, const char **awaited)
{
    enum { KIND, EVENT, STATE };
    char sql[256];
    snprintf(sql, sizeof sql,
             "SELECT wait_event_type, wait_event, state FROM pg_stat_activity WHERE pid = %" PRId64
             " AND application_name = current_setting('application_name')",
             link->backend);
    PGconn *connection = connect_to(link, &link->endpoint, limit);
    PGresult *rows = PQstatus(connection) == CONNECTION_OK ? ask(connection, sql, limit) : NULL;
    finding found = AT_WORK;
    if (!rows) /* A server that is full, or is shutting down gently, is alive. */
        found = has_sqlstate(connection, "53") || has_sqlstate(connection, "57P03") ? AT_WORK
                                                                                    : SERVER_SILENT;
    else if (!PQntuples(rows))
        found = is_error(rows) ? AT_WORK : LOST;
    else if (strcmp(PQgetvalue(rows, 0, KIND), "Client") == 0)
        found = strncmp(PQgetvalue(rows, 0, STATE), "idle", 4) == 0 ? LOST : IN_TRANSIT;
    else if (strcmp(PQgetvalue(rows, 0, KIND), "Lock") == 0)
        *awaited = "a statement waits for another session's lock";
    else if (strcmp(PQgetvalue(rows, 0, EVENT), "SyncRep") == 0)
        *awaited = "a commit waits for a standby";
    PQclear(rows);
    PQfinish(connection);
    return found;
}

typedef struct {
    int64_t since_ms; /* The last byte, or the last check. */
    finding found;
    int checks;
} silence;

/* Why the statement is to be given up, or NULL. */
static const char *check(af_link *link, short events, silence *quiet, af_link_on_wait *on_wait,
                         void *context)
{
    deadline limit = {.statement = {PQsocket(link->connection), events, 0}};
    const char *awaited = NULL;
    look_for_successor(link, &limit);
    if (limit.statement.revents || af_link_is_outdated(link))
        return NULL;
    finding found = check_backend(link, &limit, &awaited);
    if (limit.statement.revents)
        return NULL;
    *quiet = (silence){af_steady_ms(), found, found == quiet->found ? quiet->checks + 1 : 1};
    on_wait(context, found == SERVER_SILENT ? limits[found].cause : awaited);
    return quiet->checks == limits[found].checks ? limits[found].cause : NULL;
}

PGresult *af_link_await(af_link *link, af_link_on_wait *on_wait, void *context, af_error *error)
{
    assert(link->connection);
    PGresult *rows = NULL;
    silence quiet = {.since_ms = af_steady_ms()};
    const char *cause = NULL;
    for (short events; !cause && (events = transfer(link->connection, &rows));) {
        if (poll(&(struct pollfd){PQsocket(link->connection), events, 0}, 1, POLL_MS) > 0)
            quiet = (silence){.since_ms = af_steady_ms()};
        else if (af_link_is_outdated(link))
            cause = "another server has become the primary";
        else if (af_steady_ms() - quiet.since_ms >= CHECK_AFTER_MS)
            cause = check(link, events, &quiet, on_wait, context);
    }
    if (cause) {
        discard(&rows);
        af_error_set(error, AF_CODE_UNAVAILABLE, "%s", cause);
    } else if (!rows) {
        failed(link->connection, error);
    }
    return rows;
}
