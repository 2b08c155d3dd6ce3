/* A parameter of an SQL statement, for SQLite and PostgreSQL alike. A list of them ends with a
 * value of all zeroes. A value only points to its text or bytes, which must outlive the
 * statement. */
#pragma once

#include <string.h>

#include "core/base/record.h"

typedef enum {
    AF_SQL_END,
    AF_SQL_INTEGER,
    AF_SQL_FLOAT,
    AF_SQL_TEXT,
    AF_SQL_BLOB,
    AF_SQL_NULL
} af_sql_type;

typedef struct {
    af_sql_type type;
    union {
        int64_t integer;
        double real;
        af_reader bytes;
    };
} af_sql_value;

#define AF_INT(value) ((af_sql_value){AF_SQL_INTEGER, .integer = (int64_t)(value)})
#define AF_REAL(value) ((af_sql_value){AF_SQL_FLOAT, .real = (value)})
#define AF_BLOB(data, size) ((af_sql_value){AF_SQL_BLOB, .bytes = {(const void *)(data), size}})
#define AF_TEXT_OF(data, size) ((af_sql_value){AF_SQL_TEXT, .bytes = {(const void *)(data), size}})
#define AF_TEXT(text) AF_TEXT_OF(text, strlen(text))
#define AF_NULL ((af_sql_value){AF_SQL_NULL, .integer = 0})
