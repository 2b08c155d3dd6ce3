#include <sodium.h>
#include <utlist.h>

#include "server/cluster/cluster.h"

typedef struct {
    af_task task;
    af_postgres *postgres;
    uint64_t awaited_batch;
    const char *sql;
    AF_ARRAY(af_sql_value) values;
    PGresult *rows;
    af_errand_done *done;
    void *subject;
} errand;

static void run(af_task *task)
{
    errand *job = (errand *)task;
    job->rows = af_postgres_insist(job->postgres, job->sql, job->values.items);
}

static void on_run(af_task *task)
{
    errand *job = (errand *)task;
    if (job->done)
        job->done(job->subject, job->rows);
    AF_EACH (value, &job->values)
        if (value->type != SQLITE_INTEGER)
            free((void *)value->bytes.bytes);
    free(job->values.items);
    PQclear(job->rows);
    free(job);
}

void af_errand(af_server *server, af_errand_done *done, void *subject, const char *sql,
               const af_sql_value *values)
{
    af_errands *errands = &server->cluster->errands;
    errand *job = af_alloc(sizeof *job);
    *job = (errand){.task = {.work = run, .done = on_run},
                    .postgres = &errands->postgres,
                    .awaited_batch = af_commits_head(&server->commits),
                    .sql = sql,
                    .done = done,
                    .subject = subject};
    for (af_sql_value value; (value = *values++).type;) {
        if (value.type != SQLITE_INTEGER)
            value.bytes.bytes =
                value.bytes.size ? af_copy(value.bytes.bytes, value.bytes.size) : NULL;
        AF_PUSH(&job->values) = value;
    }
    AF_PUSH(&job->values) = (af_sql_value){.bytes = {0}};
    DL_APPEND(errands->waiting, &job->task);
}

void af_errands_flush(af_server *server)
{
    af_errands *errands = &server->cluster->errands;
    for (af_task *task;
         (task = errands->waiting) && ((errand *)task)->awaited_batch <= server->commits.durable;) {
        DL_DELETE(errands->waiting, task);
        af_writer_submit(&errands->writer, task);
    }
}

uint64_t af_random_id(void)
{
    uint64_t id;
    randombytes_buf(&id, sizeof id);
    return id >> 1 | 1;
}
