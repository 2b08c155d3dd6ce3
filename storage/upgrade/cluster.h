/* Opens a cluster's database, and brings one of an older format to the present one: first its
 * tables, then its worlds. All of that is one transaction, so a node that is killed leaves the
 * old database as it was. */
#pragma once

#include "storage/postgres/postgres.h"
#include "storage/upgrade/report.h"

/* Connects, and makes or upgrades the tables, in one transaction. Fails if they are of a later
 * format, or of an older one while a node holds a lease. */
bool af_postgres_prepare(af_postgres *postgres, af_error *error);
