#include "server/cluster/queries.h"

#include <utlist.h>

typedef struct {
    af_task task;
    af_postgres *postgres;
    uint64_t awaited_batch;
    const char *sql;
    AF_ARRAY(af_sql_value) values;
    PGresult *rows;
    af_cluster_query_done *done;
    void *subject;
} query;

static void run(af_task *task)
{
    query *job = (query *)task;
    job->rows = af_postgres_retry(job->postgres, job->sql, job->values.items);
}

static void on_run(af_task *task)
{
    query *job = (query *)task;
    if (job->done)
        job->done(job->subject, job->rows);
    AF_EACH (value, &job->values)
        if (value->type != AF_SQL_INTEGER)
            free((void *)value->bytes.bytes);
    free(job->values.items);
    PQclear(job->rows);
    free(job);
}

void af_cluster_query(af_cluster_queries *queries, af_cluster_query_done *done, void *subject,
                      const char *sql, const af_sql_value *values)
{
    query *job = af_alloc(sizeof *job);
    *job = (query){.task = {.work = run, .done = on_run},
                   .postgres = &queries->postgres,
                   .awaited_batch = af_commits_head(queries->commits),
                   .sql = sql,
                   .done = done,
                   .subject = subject};
    for (af_sql_value value; (value = *values++).type;) {
        if (value.type != AF_SQL_INTEGER)
            value.bytes.bytes =
                value.bytes.size ? af_copy(value.bytes.bytes, value.bytes.size) : NULL;
        AF_PUSH(&job->values) = value;
    }
    AF_PUSH(&job->values) = (af_sql_value){.bytes = {0}};
    DL_APPEND(queries->waiting, &job->task);
}

void af_cluster_queries_flush(af_cluster_queries *queries)
{
    for (af_task *task; (task = queries->waiting) &&
                        ((query *)task)->awaited_batch <= queries->commits->durable;) {
        DL_DELETE(queries->waiting, task);
        af_writer_submit(&queries->writer, task);
    }
}
