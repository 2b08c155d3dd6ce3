#include "server/cluster/ledger.h"

#include "server/os/log.h"
#include "storage/postgres/erasures.h"

typedef struct {
    af_call *call;
    af_erasures *found;
    af_then *then;
} finding;

void af_cluster_note_erasures(af_cluster_queries *queries, const af_erasures *erasures)
{
    af_bundle bundle = af_erasures_bundle(erasures);
    if (erasures->count)
        AF_CLUSTER_QUERY(queries, NULL, NULL, AF_ADD_ERASURES_SQL, AF_BUNDLE(&bundle));
    af_bundle_free(&bundle);
}

static void on_noted(void *subject, const PGresult *rows)
{
    (void)rows;
    af_call_answer(subject);
}

void af_cluster_answer_noted(af_cluster_queries *queries, af_call *call)
{
    AF_CLUSTER_QUERY(queries, on_noted, call, "SELECT");
}

/* A damaged entry is only logged. Its name cannot be recovered, and stopping the node would take
 * all its worlds out of service. */
static void on_found(void *subject, const PGresult *rows)
{
    const finding *job = subject;
    af_error error;
    if (!af_erasures_add_rows(job->found, rows, &error))
        af_log("%s", error.text);
    job->then(job->call);
}

void af_cluster_find_erasures(af_cluster_queries *queries, af_call *call, int64_t since_wall_ms,
                              af_erasures *found, af_then *then)
{
    finding *job = af_arena_copy(&call->arena, &(finding){call, found, then}, sizeof *job);
    AF_CLUSTER_QUERY(queries, on_found, job, AF_ERASURES_SQL, AF_INT(since_wall_ms));
}
