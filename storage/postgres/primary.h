/* Finds the primary among a database's servers, and notices when it hangs or is replaced.
 *
 * libpq would wait for ever on a server that hangs, since that machine's kernel still answers. A
 * fixed deadline would cut off large statements, and commits that wait for a standby. So while a
 * statement is silent, a second connection asks the servers what has become of it. */
#pragma once

#include <libpq-fe.h>
#include <pthread.h>

#include "proto/wire/error.h"

/* One address of one server. */
typedef struct {
    char host[256], address[64], port[32];
} af_site;

/* Each promotion of a standby raises the timeline. Both are 0 if the server will not say. */
typedef struct {
    int64_t system, timeline;
} af_lineage;

/* What a process's connections share, so that none stays with a primary that another has left. */
typedef struct {
    const char *url;
    pthread_mutex_t mutex;
    af_site site;
    af_lineage lineage;
} af_primary;

#define AF_PRIMARY(address) ((af_primary){.url = (address), .mutex = PTHREAD_MUTEX_INITIALIZER})

typedef struct {
    af_primary *primary;
    char name[32]; /* In pg_stat_activity. */

    PGconn *connection; /* Never blocks. NULL while it is closed. */
    AF_ARRAY(af_site) sites;
    af_site site;
    af_lineage lineage;
    int64_t backend, connect_ms;
} af_link;

/* Connects, and runs `setup`. Sets `is_refused` if a server has turned down the role or database.
 */
bool af_link_open(af_link *link, const char *setup, bool *is_refused, af_error *error);
void af_link_close(af_link *link);
bool af_link_is_outdated(const af_link *link);

/* Hears what a healthy server is waiting for; NULL if it is at work. */
typedef void af_link_waits(void *context, const char *cause);

/* The outcome of what has been sent: its last rows, or the server's error. NULL if the connection
 * has failed or is given up. It never cancels. */
PGresult *af_link_await(af_link *link, af_link_waits *waits, void *context, af_error *error);

int64_t af_steady_ms(void);
