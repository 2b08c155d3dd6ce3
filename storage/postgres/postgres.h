/* A connection to a cluster's database, with the ways to send a statement and to read its rows.
 * Each call blocks, and is made from one thread at a time. A failure closes the connection and
 * leaves the outcome unknown, so a statement that is retried must be safe to run twice. */
#pragma once

#include "storage/base/format.h"
#include "storage/base/sql_value.h"
#include "storage/postgres/primary.h"

/* What the connections of one process share. */
typedef struct {
    af_primary primary;
    void (*log)(const char *format, ...); /* May be NULL. */
    struct af_trouble *troubles;          /* What holds up statements. Under the primary's mutex. */
} af_pool;

typedef struct {
    af_pool *pool;
    uint64_t node; /* The node that it belongs to, or 0. */
    bool listens;  /* For the notifications that are sent to that node. */

    af_link link;
    bool was_warned; /* That the last commit may not have reached a standby. */
    bool met_damage; /* The last statement came upon a damaged page or value. */
    bool may_pass;   /* The last statement failed, for a cause that may end by itself. */
} af_postgres;

void af_postgres_close(af_postgres *postgres);

/* Sends a statement once. Returns rows for the caller to PQclear, or NULL on failure. */
PGresult *af_postgres_try(af_postgres *postgres, af_error *error, const char *sql,
                          const af_sql_value *values);
/* The same for any number of statements, without values or rows. */
bool af_postgres_run(af_postgres *postgres, const char *script, af_error *error);
/* Sends it again until it is answered, however long that takes, since what it carries may be
 * stored nowhere else. */
PGresult *af_postgres_retry(af_postgres *postgres, const char *sql, const af_sql_value *values);
/* The same for a read, but NULL if the rows that it asks for are damaged. */
PGresult *af_postgres_fetch(af_postgres *postgres, af_error *error, const char *sql,
                            const af_sql_value *values);

/* Finds what holds up a retried statement: an error that will not pass by itself, or else one
 * that has lasted `lasted_ms`. False if there is none. Any thread may call it. */
bool af_pool_trouble(af_pool *pool, int64_t lasted_ms, af_error *cause);

#define AF_VALUES(...) ((af_sql_value[]){__VA_ARGS__ __VA_OPT__(, ){0}})
#define AF_TRY(postgres, error, sql, ...)                                                          \
    af_postgres_try(postgres, error, sql, AF_VALUES(__VA_ARGS__))
#define AF_RETRY(postgres, sql, ...) af_postgres_retry(postgres, sql, AF_VALUES(__VA_ARGS__))

/* Waits for a notification, or until the timeout. */
void af_postgres_wait(af_postgres *postgres, int timeout_ms);

/* A whole number or a truth; 0 for NULL, and for a row that is not there. */
int64_t af_cell_int(const PGresult *rows, int row, int column);
af_reader af_cell_bytes(const PGresult *rows, int row, int column);
/* The first cell, after which the rows are cleared. */
int64_t af_rows_value(PGresult *rows);
/* Clears them. False if they are NULL. */
bool af_rows_done(PGresult *rows);

/* Adds an object or a number to a JSON list, which is valid JSON after each call. */
void af_list_printf(af_buffer *list, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define AF_LIST(list) ((list)->size ? AF_TEXT_OF((list)->bytes, (list)->size) : AF_TEXT("[]"))

/* Many runs of bytes for one statement, and a list that says what each is. */
typedef struct {
    af_buffer slices, bytes;
} af_bundle;

#define AF_BUNDLE(bundle)                                                                          \
    AF_LIST(&(bundle)->slices), AF_BLOB((bundle)->bytes.bytes, (bundle)->bytes.size)
void af_bundle_free(af_bundle *bundle);
