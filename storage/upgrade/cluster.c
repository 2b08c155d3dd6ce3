#include "storage/upgrade/cluster.h"

extern const char af_upgrade_cluster_sql[];

static bool check_stopped(af_postgres *postgres, af_error *error)
{
    PGresult *running = AF_TRY(postgres, error,
                               "SELECT address FROM nodes WHERE renewed + lease >= "
                               "clock_timestamp() ORDER BY address");
    bool ok = running && (!PQntuples(running) ||
                          af_fail(error, AF_CODE_CONFLICT,
                                  "the cluster's database is of format 1, and the node at %s still "
                                  "holds a lease there; stop every node of the old release, and "
                                  "this one will upgrade the database when it starts",
                                  PQgetvalue(running, 0, 0)));
    PQclear(running);
    return ok;
}

bool af_upgrade_cluster_tables(af_postgres *postgres, af_error *error)
{
    /* It looks before it locks too, so that a refusal does not hold up a running cluster. */
    return check_stopped(postgres, error) &&
           af_postgres_run(postgres, "SELECT pg_advisory_xact_lock(owners_lock()); LOCK nodes",
                           error) &&
           check_stopped(postgres, error) &&
           af_postgres_run(postgres, af_upgrade_cluster_sql, error);
}
