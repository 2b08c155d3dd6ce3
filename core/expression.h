/* The one small language of questions, watches and stories. docs/expressions.md describes it. */
#pragma once

#include "core/probes.h"

typedef enum {
    AF_OP_CONSTANT,
    AF_OP_VARIABLE,
    AF_OP_PROBE,
    AF_OP_OR,
    AF_OP_AND,
    AF_OP_NOT,
    AF_OP_IS, /* Against the word in `value`. */
    AF_OP_EQUAL,
    AF_OP_UNEQUAL,
    AF_OP_LESS,
    AF_OP_AT_MOST,
    AF_OP_GREATER,
    AF_OP_AT_LEAST,
    AF_OP_ADD,
    AF_OP_SUBTRACT,
    AF_OP_MULTIPLY,
    AF_OP_DIVIDE,
    AF_OP_NEGATE,
    AF_OP_ABS,
    AF_OP_MIN,
    AF_OP_MAX,
} af_op;

typedef struct af_expression {
    af_op op;
    af_type type;
    const char *text; /* Where it stands in the source, which must outlive it. */
    uint16_t start, length;
    af_value value;
    const struct af_expression *left, *right;
    af_call call;
} af_expression;

/* What an expression's names mean. */
typedef struct {
    af_world *world;
    af_arena *arena;
    const AfQuery *query; /* For its variables; may be NULL. */
} af_scope;

/* Checks names and types too. Valid until the world's cast changes. */
const af_expression *af_expression_parse(const af_scope *scope, const char *text, af_error *error);

/* With `explained`, adds a term for each probe and variable. May pause: see af_afford. */
bool af_evaluate(const af_scope *scope, const af_expression *expression, AfAnswer *explained,
                 af_value *value, af_error *error);

/* Appends the characters and groups that it reads. */
void af_expression_subjects(const af_expression *expression, af_ids *subjects);

AfValue *af_value_message(af_type type, af_value value, af_arena *arena);
