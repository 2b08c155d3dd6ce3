/* Brings a cluster's database of an older format to the present one: its tables, then its worlds.
 */
#pragma once

#include "storage/postgres.h"
#include "storage/upgrade/report.h"

/* Within the caller's transaction. Refused while a node holds a lease. Appends lines for the log.
 */
bool af_upgrade_cluster(af_postgres *postgres, af_buffer *log, af_error *error);
