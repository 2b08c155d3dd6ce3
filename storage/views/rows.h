/* What the row writers share. A row writer turns one kind of record into rows for the SQL views.
 * It divides a record into parts, and is asked to write only the parts that have changed, so a
 * part's rows may depend on nothing but that part, the world's model and the time. */
#pragma once

#include "core/model/feeling.h"
#include "core/world/saving/snapshot.h"
#include "storage/sqlite/database.h"

/* A piece of a record, such as one character or one bond. */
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
    int64_t page;       /* The record's key. Rows that hold names keep it: see characters.sql. */
    bool is_inexact;    /* Set by a writer whose row the views cannot keep up to date. */
    int64_t taken_from; /* Set by a writer that replaced another page's rows, to that page. */
    af_buffer text;
} af_row_writer;

typedef struct {
    /* Replaces the rows that the part had, if any. */
    void (*write)(af_row_writer *writer, uint64_t id, af_reader part);
    void (*erase)(af_row_writer *writer, uint64_t id);
    /* Adds an item's parts, in the order of their ids. If NULL, the item is one part. */
    void (*split)(uint32_t id, af_reader item, af_row_parts *parts);
} af_row_kind;

/* An amount as a row holds it: see model.sql. However small it is, it keeps its sign. */
int64_t af_row_amount(double amount);
#define AF_AMOUNT(amount) AF_INT(af_row_amount(amount))

/* Adds a number to `text`, which is a JSON array that has not been closed yet. */
void af_row_list_number(af_buffer *text, int64_t number);

/* Runs SQL whose parameters are the writer's world, then those given. */
#define AF_ROWS(writer, sql, ...)                                                                  \
    AF_RUN((writer)->database, sql, AF_INT((writer)->world), __VA_ARGS__)
/* The same with the world's model, for the tables of model.sql. */
#define AF_MODEL_ROWS(writer, sql, ...)                                                            \
    AF_RUN((writer)->database, sql, AF_INT((writer)->model_hash), __VA_ARGS__)
