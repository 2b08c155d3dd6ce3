/* Brings the tables of a cluster's database up to date. Its worlds are upgraded as they are loaded.
 */
#pragma once

#include "storage/postgres.h"

/* From format 1, within the caller's transaction. Leaves no views or functions. Refused while a
 * node holds a lease. */
bool af_upgrade_cluster_tables(af_postgres *postgres, af_error *error);
