/* Runs the statements that the loop wants the cluster's database to answer. They run in order on a
 * thread, each only once the commands before it are durable, and they wait while the database is
 * away. */
#pragma once

#include "server/durable/commit.h"
#include "storage/postgres/postgres.h"

typedef struct {
    const af_commits *commits;
    af_writer writer;
    af_postgres postgres;
    af_task *waiting; /* For the journal. */
} af_cluster_queries;

typedef void af_cluster_query_done(void *subject, const PGresult *rows);

/* Copies the values. `done` may be NULL. */
void af_cluster_query(af_cluster_queries *queries, af_cluster_query_done *done, void *subject,
                      const char *sql, const af_sql_value *values);
#define AF_CLUSTER_QUERY(queries, done, subject, sql, ...)                                         \
    af_cluster_query(queries, done, subject, sql, AF_VALUES(__VA_ARGS__))

void af_cluster_queries_flush(af_cluster_queries *queries);
