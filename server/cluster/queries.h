/* Statements that the loop wants answered. They run in order on a thread, each once the commands
 * before it are durable, and for as long as the database is away they wait. */
#pragma once

#include "server/os/writer.h"
#include "storage/postgres/postgres.h"

typedef struct af_server af_server;

typedef struct {
    af_writer writer;
    af_postgres postgres;
    af_task *waiting; /* For the journal. */
} af_cluster_queries;

typedef void af_cluster_query_done(void *subject, const PGresult *rows);

/* Copies the values. `done` may be NULL. */
void af_cluster_query(af_server *server, af_cluster_query_done *done, void *subject,
                      const char *sql, const af_sql_value *values);
#define AF_CLUSTER_QUERY(server, done, subject, sql, ...)                                          \
    af_cluster_query(server, done, subject, sql, AF_VALUES(__VA_ARGS__))

void af_cluster_queries_flush(af_server *server);

/* Above 0, and fit for a bigint. */
uint64_t af_random_id(void);
