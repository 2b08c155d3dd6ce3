/* How records become rows. To show another kind of record: give it tables in state.sql, an
 * af_row_kind, and its lines in rows.c. */
#pragma once

#include "core/model/feeling.h"
#include "core/world/snapshot.h"
#include "proto/wire/words.h"
#include "storage/sqlite/database.h"

/* As much of a record as is compared, and written again if it has changed. */
typedef struct {
    uint64_t id;
    af_reader bytes;
} af_row_part;

typedef AF_ARRAY(af_row_part) af_row_parts;

typedef struct {
    af_database *database;
    uint64_t world;
    af_stored_header stored;
    int64_t model_hash; /* A row depends on the model as well as on its part. */
    int64_t now_ms;
    int64_t page;       /* The record's key. Rows that hold names keep it, to find their cut. */
    bool stirred;       /* Set if a row was written that will not stay exact. */
    int64_t taken_from; /* Set to another page, if that one's rows of the part were replaced. */
    af_word emotions[AF_EMOTION_END];
    af_buffer text;
} af_row_writer;

typedef struct {
    /* Replaces the rows that the part had, if any. */
    void (*write)(af_row_writer *writer, uint64_t id, af_reader part);
    void (*erase)(af_row_writer *writer, uint64_t id);
    /* Adds an item's parts, in the order of their ids. If NULL, the item is one part. */
    void (*split)(uint32_t id, af_reader item, af_row_parts *parts);
} af_row_kind;

extern const af_row_kind af_character_rows, af_bond_store_rows, af_shelf_rows, af_overrides_rows,
    af_definition_rows, af_note_rows;

/* NULL for a kind that no view shows. */
const af_row_kind *af_row_kind_of(uint32_t record_kind);
void af_rows_drop(af_database *database, uint64_t world);

/* Adds it to the JSON array that `text` leaves open. */
void af_row_list_number(af_buffer *text, int64_t number);

/* Runs SQL whose parameters are the writer's world, then those given. */
#define AF_ROWS(writer, sql, ...)                                                                  \
    AF_RUN((writer)->database, sql, AF_INT((writer)->world), __VA_ARGS__)
