#pragma once

#include "storage/postgres/postgres.h"

/* Connects, and begins a transaction that keeps other nodes waiting until the caller commits it.
 * Makes the tables if there are none, and gives their format. Fails if that is a later one. */
bool af_schema_open(af_postgres *postgres, int64_t *format, af_error *error);
