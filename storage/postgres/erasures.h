/* Writes and reads the ledger of erased names in a cluster's database. */
#pragma once

#include "storage/base/erasures.h"
#include "storage/postgres/postgres.h"

/* Takes an AF_BUNDLE, and may be sent again. */
#define AF_ADD_ERASURES_SQL "SELECT add_erasures($1::json, $2)"
/* From a time on. */
#define AF_ERASURES_SQL "SELECT hash, worlds, wall_ms, checksum FROM erasures WHERE wall_ms >= $1"

af_bundle af_erasures_bundle(const af_erasures *erasures);
bool af_erasures_store(af_postgres *postgres, const af_erasures *erasures, af_error *error);
/* Adds the rows that AF_ERASURES_SQL gave. Fails if any is damaged, but adds the others. */
bool af_erasures_add_rows(af_erasures *erasures, const PGresult *rows, af_error *error);
