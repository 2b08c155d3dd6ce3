/* The tree of a parsed expression. One small language serves questions, watches, goals and
 * stories; docs/reference/design/expressions.md describes it. A tree does not change once it is
 * parsed, and points into its source text. */
#pragma once

#include "core/language/probe.h"

typedef enum {
    AF_OP_CONSTANT,
    AF_OP_VARIABLE,
    AF_OP_PROBE,
    AF_OP_OUTPUT,
    AF_OP_FACT, /* Named in `value`: whole, or the ending that follows its one argument. */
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
    AF_OP_IF,       /* The truth on the left picks a side of the branches on the right. */
    AF_OP_BRANCHES, /* Never evaluated by itself. */
} af_op;

typedef struct af_expression {
    af_op op;
    af_type type;
    const char *text; /* Where it stands in the source, which must outlive it. */
    uint16_t start, length;
    af_value value;
    const struct af_expression *left, *right;
    af_probe_call call;
    const struct af_expression *body; /* An output's. */
    uint32_t size;                    /* Its nodes, with those of the outputs that it calls. */
} af_expression;

typedef struct af_output {
    af_name name;
    const char *text;
    const AfModel *stages; /* In place of both, for `stage`. Valid only while it is compiled. */
    const af_expression *expression;
    unsigned depth; /* 1, and that of the deepest output that it calls. */
    bool is_open;   /* While it is being compiled. */
} af_output;

/* The parts of a decision: see decisions.h. */
typedef struct {
    af_name concept;
    const af_expression *chance, *value; /* No chance: what remains. */
} af_outcome;

typedef struct {
    af_name name;
    af_outcome *items;
    size_t count;
} af_option;

typedef struct {
    af_name name;
    af_option *items;
    size_t count;
} af_decision;
