/* How each kind of item becomes rows. For views.c. */
#pragma once

#include "core/cut.h"
#include "storage/database.h"

typedef struct {
    af_database *database;
    uint64_t world;
    af_stored_header stored;
    int64_t model_hash; /* A row depends on the model as well as on its item. */
    int64_t now_ms;
    bool stirred; /* Set if a row was written that will not stay exact. */
    af_buffer text;
} af_row_writer;

typedef struct {
    void (*write)(af_row_writer *writer, uint32_t id, af_reader item);
    const char *erase; /* SQL that takes a world and a range of ids. */
    const char *renew; /* For rows with a `cut`: SQL that takes the same, then the cut. */
} af_row_kind;

/* NULL for a kind that no view shows. */
const af_row_kind *af_row_kind_of(uint32_t record_kind);
