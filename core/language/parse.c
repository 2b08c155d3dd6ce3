#include "core/language/parse.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/language/binding.h"
#include "core/language/evaluate.h"
#include "core/language/keywords.h"
#include "core/language/outputs.h"
#include "core/language/scanner.h"
#include "proto/wire/lookalikes.h"
#include "proto/wire/words.h"

enum { NODES_MAX = 8192 };

typedef struct {
    af_scanner in;
    const af_scope *scope;
    unsigned depth;
} parser;

typedef af_expression *rule(parser *p);

typedef struct {
    const char *text;
    af_op op;
} operator_row;

static const char *const type_names[] = {
    [AF_TYPE_NUMBER] = "a number", [AF_TYPE_TRUTH] = "true or false", [AF_TYPE_WORD] = "a word"};

/* Recursive descent, from the loosest operator to the tightest. A rule returns NULL on failure. */
static rule parse_or;

/* A node for all from `start` to the last token. */
static af_expression *node(parser *p, const char *start, af_op op, af_type type)
{
    assert(p->in.text <= start && start <= p->in.token_end);
    af_expression *made = af_arena_alloc(p->scope->arena, sizeof *made);
    *made = (af_expression){op,       type, p->in.text, start - p->in.text, p->in.token_end - start,
                            .size = 1};
    return made;
}

static af_expression *typed(parser *p, af_expression *operand, af_type type)
{
    if (!operand || operand->type == type)
        return operand;
    return AF_SCAN_FAIL(&p->in, p->in.text + operand->start, "%.*s is %s, where %s is needed",
                        operand->length, p->in.text + operand->start, type_names[operand->type],
                        type_names[type]);
}

static af_expression *joined(parser *p, const char *start, af_op op, af_type type,
                             const af_expression *left, const af_expression *right)
{
    af_expression *made = node(p, start, op, type);
    made->left = left;
    made->right = right;
    made->size += left->size + (right ? right->size : 0);
    return made;
}

static af_expression *nested(parser *p, rule *inner)
{
    if (++p->depth > AF_EXPRESSION_DEPTH_MAX) {
        af_error_set(p->in.error, AF_CODE_LIMIT,
                     "the expression is nested past the limit of %u levels",
                     AF_EXPRESSION_DEPTH_MAX);
        return af_scan_point_at(&p->in, p->in.at);
    }
    af_expression *result = inner(p);
    p->depth--;
    return result;
}

static af_expression *parse_probe(parser *p, const char *start, const char *name,
                                  af_probe_call call)
{
    size_t count = 0;
    do {
        const char *place = p->in.at, *argument = af_scan_name(&p->in);
        if (!argument)
            return NULL;
        if (count == AF_ARGUMENTS_MAX || !call.probe->takes[count])
            return AF_SCAN_FAIL(&p->in, place, "too many arguments; write %s(%s)", name,
                                call.probe->parameters);
        call.arguments[count] =
            af_bind(p->scope, call.probe->takes[count], argument, af_is_quote(*place), p->in.error);
        if (!call.arguments[count++])
            return af_scan_point_at(&p->in, place);
    } while (af_scan_accept(&p->in, ","));
    if (!af_scan_accept(&p->in, ")"))
        return af_scan_unexpected(&p->in, "\",\" or \")\" (quote a name that holds spaces)");
    if (count < call.probe->required)
        return AF_SCAN_FAIL(&p->in, start, "too few arguments; write %s(%s)", name,
                            call.probe->parameters);
    af_expression *made = node(p, start, AF_OP_PROBE, call.probe->type);
    made->call = call;
    return made;
}

static af_expression *parse_output(parser *p, const char *start, const char *name,
                                   af_output *output, const af_probe *signature)
{
    if (!af_output_prepare(p->scope, output, p->in.error))
        return p->in.error->path_size ? NULL : af_scan_point_at(&p->in, start);
    af_expression *made = parse_probe(p, start, name, (af_probe_call){.probe = signature});
    if (!made)
        return NULL;
    made->op = AF_OP_OUTPUT;
    made->body = output->expression;
    made->type = made->body->type;
    made->size += made->body->size;
    return made;
}

static af_expression *parse_number_argument(parser *p)
{
    return typed(p, nested(p, parse_or), AF_TYPE_NUMBER);
}

static af_expression *parse_function(parser *p, const char *start, const af_function *function)
{
    af_expression *result = parse_number_argument(p), *next;
    size_t count = 1;
    for (; result && af_scan_accept(&p->in, ","); count++)
        result = (next = parse_number_argument(p))
                     ? joined(p, start, function->ops[count > 1], AF_TYPE_NUMBER, result, next)
                     : NULL;
    if (!result)
        return NULL;
    if (!af_scan_accept(&p->in, ")"))
        return af_scan_unexpected(&p->in, "\",\" or \")\"");
    if (count < function->least || count > function->most)
        return AF_SCAN_FAIL(&p->in, start, "wrong number of arguments; write %s", function->usage);
    return count == 1 ? joined(p, start, function->ops[0], AF_TYPE_NUMBER, result, NULL)
                      : joined(p, start, result->op, AF_TYPE_NUMBER, result->left, result->right);
}

static af_expression *constant(parser *p, const char *start, af_op op, af_type type, af_value value)
{
    af_expression *made = node(p, start, op, type);
    made->value = value;
    return made;
}

/* Here alone, a word may be written out in quotes. */
static af_expression *parse_branch(parser *p)
{
    af_scanner ahead = p->in;
    const char *start = ahead.at, *word = af_is_quote(*start) ? af_scan_quoted(&ahead) : NULL;
    if (!word || *ahead.at == '.')
        return nested(p, parse_or);
    p->in = ahead;
    return constant(p, start, AF_OP_CONSTANT, AF_TYPE_WORD, (af_value){.word = word});
}

static bool take_after_argument(parser *p, const char *token, const char *start,
                                const af_function *function)
{
    if (af_scan_accept(&p->in, token))
        return true;
    return *p->in.at == ',' || *p->in.at == ')'
               ? AF_SCAN_FAIL(&p->in, start, "wrong number of arguments; write %s", function->usage)
               : af_scan_unexpected(&p->in, "\",\" or \")\"");
}

static af_expression *parse_if(parser *p, const char *start, const af_function *function)
{
    af_expression *truth = typed(p, nested(p, parse_or), AF_TYPE_TRUTH);
    af_expression *a =
        truth && take_after_argument(p, ",", start, function) ? parse_branch(p) : NULL;
    af_expression *b = a && take_after_argument(p, ",", start, function)
                           ? typed(p, parse_branch(p), a->type)
                           : NULL;
    if (!b || !take_after_argument(p, ")", start, function))
        return NULL;
    return joined(p, start, AF_OP_IF, a->type, truth,
                  joined(p, start, AF_OP_BRANCHES, a->type, a, b));
}

static af_expression *parse_call(parser *p, const char *start, const char *name)
{
    const af_catalog *outputs = &af_scope_definition(p->scope)->outputs;
    af_output *output = af_catalog_get(outputs, af_name_find(&p->scope->world->names, name));
    if (output && !p->scope->facts_only)
        return parse_output(p, start, name, output, &af_output_probe);
    af_probe_call call;
    if (p->scope->facts_only && af_probe_find(p->scope->world, name, &call))
        return AF_SCAN_FAIL(&p->in, start,
                            "a goal is about facts, and cannot read %s; declare a fact for it",
                            name);
    if (af_probe_find(p->scope->world, name, &call))
        return call.probe == &af_stage_probe
                   ? parse_output(p, start, name, af_scope_definition(p->scope)->stage, call.probe)
                   : parse_probe(p, start, name, call);
    const af_function *function = af_function_find(name);
    if (function)
        return (function->ops[0] == AF_OP_IF ? parse_if : parse_function)(p, start, function);
    af_speller speller = {.word = name};
    af_catalog_offer(&p->scope->world->names, outputs, &speller);
    af_functions_offer(&speller);
    af_probes_offer(p->scope->world, &speller);
    return AF_SCAN_FAIL(&p->in, start, "unknown function \"%s\"%s", name, speller.hint);
}

static af_expression *variable(parser *p, const char *start, const AfValue *value)
{
    switch (value ? value->kind_case : 0) {
    case AF_VALUE__KIND_NUMBER:
        return constant(p, start, AF_OP_VARIABLE, AF_TYPE_NUMBER,
                        (af_value){.number = value->number});
    case AF_VALUE__KIND_TRUTH:
        return constant(p, start, AF_OP_VARIABLE, AF_TYPE_TRUTH,
                        (af_value){.number = value->truth != 0});
    case AF_VALUE__KIND_WORD:
        return constant(p, start, AF_OP_VARIABLE, AF_TYPE_WORD, (af_value){.word = value->word});
    default:
        return AF_SCAN_FAIL(&p->in, start, "this variable has no value");
    }
}

static af_expression *parse_fact(parser *p, const char *start, const char *text)
{
    af_name role = p->scope->has_roles && !af_is_quote(*start) ? af_role_of(text) : 0;
    af_fact_key key;
    if (!af_fact_require(p->scope->world, af_scope_definition(p->scope), text, &key, p->in.error))
        return af_scan_point_at(&p->in, start);
    if (strlen(text) > AF_NAME_BYTES_MAX)
        return AF_SCAN_FAIL(&p->in, start, "a fact's name may have at most %u bytes here",
                            AF_NAME_BYTES_MAX);
    if (role == AF_OTHER && p->scope->facts_only)
        return AF_SCAN_FAIL(&p->in, start, "a goal has no `other`; name whose fact it is");
    af_expression *made = constant(p, start, AF_OP_FACT, key.fact->type,
                                   (af_value){.word = role ? strrchr(text, '.') : text});
    made->call.arguments[0] = role;
    return made;
}

/* As in "Jörg:42".health. */
static af_expression *parse_quoted_fact(parser *p)
{
    const char *start = p->in.at, *owner = af_scan_quoted(&p->in);
    if (!owner)
        return NULL;
    if (*p->in.at != '.')
        return AF_SCAN_FAIL(
            &p->in, start,
            "a quoted name stands in a probe's brackets, after `is`, or before a fact's ending");
    return parse_fact(p, start,
                      af_arena_printf(p->scope->arena, "%s%s", owner, af_scan_word(&p->in)));
}

static af_expression *parse_word(parser *p)
{
    const char *start = p->in.at, *word = af_scan_word(&p->in);
    if (af_scan_accept(&p->in, "("))
        return parse_call(p, start, word);
    const AfQuery *query = p->scope->query;
    size_t variables = query ? query->n_variables : 0;
    for (size_t i = 0; i < variables; i++)
        if (strcmp(query->variables[i]->key, word) == 0)
            return variable(p, start, query->variables[i]->value);
    af_value value = {.number = af_same_keyword(word, "true")};
    if (value.number || af_same_keyword(word, "false"))
        return constant(p, start, AF_OP_CONSTANT, AF_TYPE_TRUTH, value);
    if (af_amount_parse(word, &value.number))
        return constant(p, start, AF_OP_CONSTANT, AF_TYPE_NUMBER, value);
    const af_definition *definition = af_scope_definition(p->scope);
    if (p->scope->facts_only || strchr(word, '.') ||
        af_fact_find(p->scope->world, definition, word).fact)
        return parse_fact(p, start, word);
    af_probe_call call;
    if (af_probe_find(p->scope->world, word, &call))
        return AF_SCAN_FAIL(&p->in, start, "%s needs arguments; write %s(%s)", word, word,
                            call.probe->parameters);
    af_speller speller = {.word = word};
    for (size_t i = 0; i < variables; i++)
        af_speller_offer(&speller, query->variables[i]->key);
    af_catalog_offer(&p->scope->world->names, &definition->facts, &speller);
    return AF_SCAN_FAIL(&p->in, start, "unknown name \"%s\"%s", word,
                        *speller.hint ? speller.hint : "; to compare with a word, use `is`");
}

static af_expression *parse_number(parser *p)
{
    const char *start = p->in.at;
    char *end;
    double number = strtod(start, &end);
    if (af_is_word_byte(*end) || !isfinite(number))
        return AF_SCAN_FAIL(&p->in, start, "\"%.*s\" is not a number",
                            (int)(end + af_word_length(end) - start), start);
    af_scan_advance(&p->in, (size_t)(end - start));
    return constant(p, start, AF_OP_CONSTANT, AF_TYPE_NUMBER, (af_value){.number = number});
}

static af_expression *parse_operand(parser *p)
{
    const char *start = p->in.at;
    if (af_scan_accept(&p->in, "-")) {
        af_expression *operand = typed(p, nested(p, parse_operand), AF_TYPE_NUMBER);
        return operand ? joined(p, start, AF_OP_NEGATE, AF_TYPE_NUMBER, operand, NULL) : NULL;
    }
    if (af_scan_accept(&p->in, "(")) {
        af_expression *inner = nested(p, parse_or);
        return !inner || af_scan_accept(&p->in, ")") ? inner : af_scan_unexpected(&p->in, "\")\"");
    }
    if (af_is_quote(*start))
        return parse_quoted_fact(p);
    if (af_is_digit(start[*start == '.']))
        return parse_number(p);
    return af_is_word_byte(*start) ? parse_word(p)
                                   : af_scan_unexpected(&p->in, "a number, a name or \"(\"");
}

static const operator_row *accept_any(parser *p, const operator_row *rows)
{
    for (; rows->text; rows++)
        if (af_scan_accept(&p->in, rows->text))
            return rows;
    return NULL;
}

static af_expression *parse_chain(parser *p, rule *inner, af_type type, const operator_row *rows)
{
    const char *start = p->in.at;
    af_expression *left = inner(p), *right;
    for (const operator_row *row; left && (row = accept_any(p, rows));) {
        if (!typed(p, left, type) || !(right = typed(p, inner(p), type)))
            return NULL;
        double divisor;
        if (row->op == AF_OP_DIVIDE && af_constant_value(right, &divisor) && divisor == 0)
            return AF_SCAN_FAIL(&p->in, p->in.text + right->start, "this divides by zero");
        left = joined(p, start, row->op, type, left, right);
    }
    return left;
}

static af_expression *parse_product(parser *p)
{
    static const operator_row rows[] = {{"*", AF_OP_MULTIPLY}, {"/", AF_OP_DIVIDE}, {0}};
    return parse_chain(p, parse_operand, AF_TYPE_NUMBER, rows);
}

static af_expression *parse_sum(parser *p)
{
    static const operator_row rows[] = {{"+", AF_OP_ADD}, {"-", AF_OP_SUBTRACT}, {0}};
    return parse_chain(p, parse_product, AF_TYPE_NUMBER, rows);
}

static bool check_option(const af_world *world, const af_decision *decision, const char *word,
                         af_error *error)
{
    af_speller speller = {.word = word};
    AF_EACH (option, decision) {
        if (af_same_keyword(word, af_text(world, option->name)))
            return true;
        af_speller_offer(&speller, af_text(world, option->name));
    }
    return af_fail(error, AF_CODE_NOT_FOUND, "%s has no option \"%s\"%s",
                   af_text(world, decision->name), word, speller.hint);
}

static bool check_word(parser *p, const af_expression *subject, const char *word);

/* Whether some branch may give the word. Offers the speller those that are written out. */
static bool may_give(parser *p, const af_expression *subject, af_speller *speller)
{
    if (subject->op == AF_OP_OUTPUT)
        return may_give(p, subject->body, speller);
    if (subject->op == AF_OP_IF)
        return may_give(p, subject->right->left, speller) ||
               may_give(p, subject->right->right, speller);
    if (subject->op != AF_OP_CONSTANT)
        return check_word(p, subject, speller->word);
    af_speller_offer(speller, subject->value.word);
    return af_same_keyword(speller->word, subject->value.word);
}

static bool check_word(parser *p, const af_expression *subject, const char *word)
{
    double amount;
    while (subject->op == AF_OP_OUTPUT)
        subject = subject->body;
    if (subject->type == AF_TYPE_NUMBER)
        return af_amount_parse(word, &amount) ||
               af_fail(p->in.error, AF_CODE_INVALID,
                       "a number cannot be \"%s\"; use none, low, mid or high", word);
    if (subject->type == AF_TYPE_TRUTH)
        return af_same_keyword(word, "true") || af_same_keyword(word, "false") ||
               af_fail(p->in.error, AF_CODE_INVALID, "this is true or false, never \"%s\"", word);
    af_speller speller = {.word = word};
    if (subject->op == AF_OP_IF)
        return may_give(p, subject, &speller) ||
               af_fail(p->in.error, AF_CODE_INVALID, "this is never \"%s\"%s", word, speller.hint);
    if (subject->op == AF_OP_PROBE && subject->call.probe->takes[1] == AF_TAKES_DECISION)
        return check_option(
            p->scope->world,
            af_catalog_get(&af_scope_definition(p->scope)->decisions, subject->call.arguments[1]),
            word, p->in.error);
    if (subject->op == AF_OP_PROBE && subject->call.probe->gives_tie)
        return af_same_keyword(word, AF_NO_TIE) ||
               af_tie_kind_require(&af_scope_definition(p->scope)->ties, word, p->in.error);
    return subject->op != AF_OP_PROBE ||
           af_probe_check_word(subject->call.probe, word, p->in.error);
}

static af_expression *parse_is(parser *p, const char *start, const af_expression *subject)
{
    bool negated = af_scan_accept(&p->in, "not");
    const char *place = p->in.at, *word = af_scan_name(&p->in);
    if (!word)
        return NULL;
    if (!check_word(p, subject, word))
        return af_scan_point_at(&p->in, place);
    af_expression *test = joined(p, start, AF_OP_IS, AF_TYPE_TRUTH, subject, NULL);
    test->value.word = word;
    return negated ? joined(p, start, AF_OP_NOT, AF_TYPE_TRUTH, test, NULL) : test;
}

static af_expression *parse_comparison(parser *p)
{
    static const operator_row rows[] = {{"==", AF_OP_EQUAL},
                                        {"!=", AF_OP_UNEQUAL},
                                        {"<=", AF_OP_AT_MOST},
                                        {">=", AF_OP_AT_LEAST},
                                        {"<", AF_OP_LESS},
                                        {">", AF_OP_GREATER},
                                        {0}};
    const char *start = p->in.at;
    af_expression *left = parse_sum(p), *right;
    if (left && af_scan_accept(&p->in, "is"))
        return parse_is(p, start, left);
    const operator_row *row = left ? accept_any(p, rows) : NULL;
    if (!row)
        return left;
    af_type type = row->op == AF_OP_EQUAL || row->op == AF_OP_UNEQUAL ? left->type : AF_TYPE_NUMBER;
    if (!typed(p, left, type) || !(right = typed(p, parse_sum(p), type)))
        return NULL;
    return joined(p, start, row->op, AF_TYPE_TRUTH, left, right);
}

static af_expression *parse_not(parser *p)
{
    const char *start = p->in.at;
    if (!af_scan_accept(&p->in, "not"))
        return parse_comparison(p);
    af_expression *operand = typed(p, nested(p, parse_not), AF_TYPE_TRUTH);
    return operand ? joined(p, start, AF_OP_NOT, AF_TYPE_TRUTH, operand, NULL) : NULL;
}

static af_expression *parse_and(parser *p)
{
    static const operator_row rows[] = {{"and", AF_OP_AND}, {0}};
    return parse_chain(p, parse_not, AF_TYPE_TRUTH, rows);
}

static af_expression *parse_or(parser *p)
{
    static const operator_row rows[] = {{"or", AF_OP_OR}, {0}};
    return parse_chain(p, parse_and, AF_TYPE_TRUTH, rows);
}

const af_expression *af_expression_parse(const af_scope *scope, const char *text, af_error *error)
{
    if (strlen(text) > AF_EXPRESSION_BYTES_MAX) {
        af_error_set(error, AF_CODE_LIMIT, "the expression is longer than the limit of %u bytes",
                     AF_EXPRESSION_BYTES_MAX);
        return NULL;
    }
    parser p = {af_scan_begin(text, scope->arena, error), scope, 0};
    if (af_lookalike_within(text) && !af_scan_check_lookalikes(p.in))
        return NULL;
    af_scan_advance(&p.in, 0);
    const af_expression *expression = parse_or(&p);
    assert(!expression || p.depth == 0);
    if (expression && expression->size > NODES_MAX) {
        af_error_set(error, AF_CODE_LIMIT,
                     "with the outputs that it uses, the expression has more than %d parts",
                     NODES_MAX);
        return NULL;
    }
    return expression && *p.in.at ? af_scan_unexpected(&p.in, "an operator, `and` or `or`")
                                  : expression;
}
