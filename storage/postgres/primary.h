/* Finds the primary among a database's servers, and notices when it hangs or is replaced. Once
 * one connection of this process has met a newer primary, no other goes on using the older one.
 *
 * libpq would wait for ever on a server that hangs, since that machine's kernel still answers. A
 * fixed deadline would interrupt large statements, and commits that wait for a standby. So while
 * a statement is silent, a second connection asks the servers what has become of it. */
#pragma once

#include <libpq-fe.h>
#include <pthread.h>

#include "proto/wire/error.h"

/* One address of one server. */
typedef struct {
    char host[256], address[64], port[32];
} af_endpoint;

/* Which database a server has, and how new it is: each promotion of a standby raises the
 * timeline. Both are 0 if the server will not say. */
typedef struct {
    int64_t system, timeline;
} af_lineage;

/* The newest primary that any connection of this process has met. */
typedef struct {
    const char *url;
    pthread_mutex_t mutex;
    af_endpoint endpoint;
    af_lineage lineage;
} af_primary;

#define AF_PRIMARY(address) ((af_primary){.url = (address), .mutex = PTHREAD_MUTEX_INITIALIZER})

/* One connection to the primary. */
typedef struct {
    af_primary *primary;
    char name[32]; /* In pg_stat_activity. */

    PGconn *connection; /* Never blocks. NULL while it is closed. */
    AF_ARRAY(af_endpoint) endpoints;
    af_endpoint endpoint;
    af_lineage lineage;
    int64_t backend, connect_ms;
} af_link;

/* Connects, and runs `setup`. Sets `is_refused` if a server has turned down the role or database.
 */
bool af_link_open(af_link *link, const char *setup, bool *is_refused, af_error *error);
void af_link_close(af_link *link);
bool af_link_is_outdated(const af_link *link);

/* Is told why a silent statement has not ended, or NULL if the server is working on it. */
typedef void af_link_on_wait(void *context, const char *cause);

/* The outcome of what has been sent: its last rows, or the server's error. NULL if the connection
 * has failed or is given up. It never cancels. */
PGresult *af_link_await(af_link *link, af_link_on_wait *on_wait, void *context, af_error *error);

int64_t af_steady_ms(void);
