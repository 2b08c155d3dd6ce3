#include "core/language/evaluate.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/language/binding.h"
#include "core/language/expression.h"
#include "proto/wire/words.h"

static void explain(const af_scope *scope, const af_expression *leaf, const af_probe_call *call,
                    af_value value, AfAnswer *answer)
{
    char *text = af_arena_printf(scope->arena, "%.*s", leaf->length, leaf->text + leaf->start);
    for (size_t i = 0; i < answer->n_terms; i++)
        if (strcmp(answer->terms[i]->text, text) == 0)
            return;
    AfTerm *term = AF_NEW(scope->arena, term);
    term->text = text;
    term->value = af_value_message(leaf->type, value, scope->arena);
    if (leaf->op == AF_OP_PROBE)
        af_probe_explain(scope->world, call, term, scope->arena);
    AF_APPEND(scope->arena, answer, terms) = term;
}

static bool is_word(af_type type, af_value value, const char *word)
{
    const char *truth = value.number ? "true" : "false";
    /* A dislike is not `none`, and not `high` either. */
    if (type == AF_TYPE_NUMBER && value.number < 0)
        return af_same_keyword(word, "none") &&
               af_same_keyword(word, af_amount_word(-value.number));
    return af_same_keyword(word, type == AF_TYPE_NUMBER  ? af_amount_word(value.number)
                                 : type == AF_TYPE_TRUTH ? truth
                                                         : value.word);
}

static bool are_equal(af_type type, af_value a, af_value b)
{
    return type == AF_TYPE_WORD ? is_word(type, a, b.word) : a.number == b.number;
}

static bool is_word_within(af_type type, af_value value, const char *word, double slack)
{
    if (type != AF_TYPE_NUMBER || slack == 0)
        return is_word(type, value, word);
    int matches = 0;
    for (int side = -1; side <= 1; side++)
        matches += is_word(type, (af_value){.number = value.number + side * slack}, word);
    return slack > 0 ? matches > 0 : matches == 3;
}

static double operate(const af_expression *expression, af_value left, af_value right, double slack)
{
    double a = left.number, b = right.number;
    switch (expression->op) {
    case AF_OP_NOT:
        return !a;
    case AF_OP_IS:
        return is_word_within(expression->left->type, left, expression->value.word, slack);
    case AF_OP_EQUAL:
        return are_equal(expression->left->type, left, right);
    case AF_OP_UNEQUAL:
        return !are_equal(expression->left->type, left, right);
    case AF_OP_LESS:
        return a < b + slack;
    case AF_OP_AT_MOST:
        return a <= b + slack;
    case AF_OP_GREATER:
        return a > b - slack;
    case AF_OP_AT_LEAST:
        return a >= b - slack;
    case AF_OP_ADD:
        return a + b;
    case AF_OP_SUBTRACT:
        return a - b;
    case AF_OP_MULTIPLY:
        return a * b;
    case AF_OP_DIVIDE:
        return a / b;
    case AF_OP_NEGATE:
        return -a;
    case AF_OP_ABS:
        return fabs(a);
    case AF_OP_MIN:
        return AF_LESSER(a, b);
    case AF_OP_MAX:
        return AF_GREATER(a, b);
    default: /* `and` and `or`, where the left side has not decided. */
        assert(expression->op == AF_OP_AND || expression->op == AF_OP_OR);
        return b;
    }
}

static bool evaluate_output(const af_scope *scope, const af_expression *leaf, AfAnswer *explained,
                            af_value *value, af_error *error)
{
    af_probe_call call = af_probe_call_in(&leaf->call, scope->self, scope->other);
    af_scope inner = af_scope_within(*scope, &call);
    if (af_evaluate(&inner, leaf->body, explained, value, error))
        return true;
    error->position = leaf->start + 1u;
    return false;
}

static bool evaluate_fact(const af_scope *scope, const af_expression *leaf, af_value *value,
                          af_error *error)
{
    af_fact_key key = af_fact_key_in(scope->world, leaf, scope->self, scope->other);
    if (!key.fact)
        return af_fail(error, AF_CODE_NOT_FOUND, "there is no fact %.*s here", leaf->length,
                       leaf->text + leaf->start);
    *value = (af_value){.number = af_scope_fact_status(scope, key).value};
    return true;
}

static bool evaluate_leaf(const af_scope *scope, const af_expression *leaf, AfAnswer *explained,
                          af_value *value, af_error *error)
{
    af_probe_call call = af_probe_call_in(&leaf->call, scope->self, scope->other);
    *value = leaf->value;
    if ((leaf->op == AF_OP_PROBE &&
         !af_probe_read(scope->world, &call, scope->arena, value, error)) ||
        (leaf->op == AF_OP_FACT && !evaluate_fact(scope, leaf, value, error)) ||
        (leaf->op == AF_OP_OUTPUT && !evaluate_output(scope, leaf, explained, value, error)))
        return false;
    if (explained && leaf->op != AF_OP_CONSTANT)
        explain(scope, leaf, &call, *value, explained);
    return true;
}

/* Slack favours one result, and a condition favours neither. */
static bool evaluate_if(const af_scope *scope, const af_expression *choice, AfAnswer *explained,
                        af_value *value, af_error *error)
{
    af_scope exact = *scope;
    exact.slack = 0;
    return af_evaluate(&exact, choice->left, explained, value, error) &&
           af_evaluate(scope, value->number ? choice->right->left : choice->right->right, explained,
                       value, error);
}

bool af_evaluate(const af_scope *scope, const af_expression *expression, AfAnswer *explained,
                 af_value *value, af_error *error)
{
    if (expression->op == AF_OP_IF)
        return evaluate_if(scope, expression, explained, value, error);
    if (!expression->left)
        return evaluate_leaf(scope, expression, explained, value, error);
    af_value left = {0}, right = {0};
    af_scope opposed;
    if (expression->op == AF_OP_NOT && scope->slack != 0) {
        opposed = *scope;
        opposed.slack = -scope->slack;
        scope = &opposed;
    }
    if (!af_evaluate(scope, expression->left, explained, &left, error))
        return false;
    if (expression->op == (left.number ? AF_OP_OR : AF_OP_AND)) {
        *value = left;
        /* The other side cannot matter or fail, but whoever asks why wants to see it. */
        return !explained || af_evaluate(scope, expression->right, explained, &right, error) ||
               !scope->world->job.paused;
    }
    if (expression->right && !af_evaluate(scope, expression->right, explained, &right, error))
        return false;
    *value = (af_value){.number = operate(expression, left, right, scope->slack)};
    if (isfinite(value->number))
        return true;
    af_error_set(error, AF_CODE_INVALID, "%.*s %s", expression->length,
                 expression->text + expression->start,
                 right.number == 0 ? "divides by zero" : "is too large a number");
    error->position = expression->start + 1u;
    return false;
}

bool af_evaluate_on_credit(const af_scope *scope, const af_expression *expression, af_value *value,
                           af_error *error)
{
    af_world *world = scope->world;
    int64_t budget = world->job.budget;
    world->job.budget = AF_UNLIMITED;
    bool ok = af_evaluate(scope, expression, NULL, value, error);
    world->job.budget = budget - (AF_UNLIMITED - world->job.budget);
    return ok;
}

static bool is_constant(const af_expression *expression)
{
    return !expression ||
           (expression->left ? is_constant(expression->left) && is_constant(expression->right)
                             : expression->op == AF_OP_CONSTANT);
}

bool af_constant_value(const af_expression *expression, double *number)
{
    af_value value = {0};
    af_error error;
    bool ok =
        is_constant(expression) && af_evaluate(&(af_scope){0}, expression, NULL, &value, &error);
    *number = value.number;
    return ok;
}
