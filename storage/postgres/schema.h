/* Makes the schema of a cluster's database, or checks the one that is there. The tables are in
 * tables.sql, and the views and functions in functions.sql. Nodes may start together, so only
 * one at a time gets past this step. */
#pragma once

#include "storage/postgres/postgres.h"

/* Connects, and begins a transaction that keeps other nodes waiting until the caller commits it.
 * Makes the tables if there are none, and gives their format. Fails if that is a later one. */
bool af_schema_open(af_postgres *postgres, int64_t *format, af_error *error);
