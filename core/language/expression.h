/* The one small language of questions, watches and stories. docs/expressions.md describes it. */
#pragma once

#include "core/language/facts.h"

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

typedef struct {
    af_name name;
    const char *text;
    const af_expression *expression;
    unsigned depth; /* 1, and that of the deepest output that it calls. */
    bool is_open;   /* While it is being compiled. */
} af_output;

/* Arguments that are filled in at each evaluation. */
#define AF_SELF (AF_STRANGER - 1)
#define AF_OTHER (AF_STRANGER - 2)

typedef struct {
    af_fact_key key;
    af_stand stand;
} af_supposition;

/* What an expression's names mean. */
typedef struct {
    af_world *world;
    af_arena *arena;

    /* For parsing. */
    const AfQuery *query;     /* For its variables; may be NULL. */
    bool has_roles;           /* `self` and `other` are keywords. */
    bool facts_only;          /* As in a goal. */
    af_definition *compiling; /* The one that it belongs to, if any, */
    const AfDefinition *cast; /* and the characters that it may name, if that is checked. */
    af_output *output;        /* The one whose text this is, if any, */
    unsigned depth;           /* and how many wait for it, with itself. */

    /* For evaluating. */
    af_name self, other;
    af_name believer;               /* Whose beliefs stand for the facts, if anyone's, */
    const af_supposition *supposed; /* once they have learnt of these. */
    size_t supposed_count;
    double slack; /* Comparisons hold until they are this far past their line. */
} af_scope;

static inline const af_definition *af_scope_definition(const af_scope *scope)
{
    return scope->compiling ? scope->compiling : scope->world->definition;
}

/* Checks names and types too. Valid until the world's cast changes. */
const af_expression *af_expression_parse(const af_scope *scope, const char *text, af_error *error);

/* With `explained`, adds a term for each probe and variable. May pause: see af_afford. */
bool af_evaluate(const af_scope *scope, const af_expression *expression, AfAnswer *explained,
                 af_value *value, af_error *error);

/* The same, for work that cannot stop halfway: it is paid for afterwards. */
bool af_evaluate_on_credit(const af_scope *scope, const af_expression *expression, af_value *value,
                           af_error *error);

/* False if its value depends on the world. */
bool af_constant_value(const af_expression *expression, double *number);
/* Fails unless the text could name something new in expressions. */
bool af_check_new_word(const char *text, af_error *error);

/* Stands in a definition's expressions for whoever has been erased. */
#define AF_ERASED "(erased)"

/* The text with `replacement` wherever `name` is a person: as an argument, or as the owner of a
 * fact of every name. NULL if it is nowhere. The text need not parse. */
char *af_expression_substitute(const af_world *world, const char *text, const char *name,
                               const char *replacement, af_arena *arena);

/* An argument; else 0, and an error. */
af_name af_bind(const af_scope *scope, af_takes takes, const char *text, bool quoted,
                af_error *error);
af_probe_call af_probe_call_in(const af_probe_call *call, af_name self, af_name other);

/* AF_SELF for "self.health", AF_OTHER likewise, else 0. */
af_name af_role_of(const char *fact);
af_fact_key af_fact_meant(const af_world *world, const af_expression *fact, af_name self,
                          af_name other);
af_stand af_scope_stand(const af_scope *scope, af_fact_key key);

typedef struct {
    af_ids held;
    af_ids subjects;  /* The characters, groups and facts that are read. */
    bool self, other; /* Whether AF_SELF and AF_OTHER are met. */
    bool apart;       /* Whether any probe is without AF_OTHER. */
} af_reads;

void af_reads_free(af_world *world, af_reads *reads);
void af_expression_reads(af_world *world, const af_expression *expression, af_name self,
                         af_name other, af_reads *reads);

AfValue *af_value_message(af_type type, af_value value, af_arena *arena);
