/* The values of expressions: numbers, truths and words. A value does not carry its type, since
 * the parser has already worked that out. */
#pragma once

#include "affect/v1/query.pb-c.h"
#include "proto/wire/arena.h"

typedef enum { AF_TYPE_NUMBER, AF_TYPE_TRUTH, AF_TYPE_WORD } af_type;

typedef struct {
    double number; /* A truth is 0 or 1. */
    const char *word;
} af_value;

AfValue *af_value_message(af_type type, af_value value, af_arena *arena);
