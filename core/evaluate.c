#include <math.h>
#include <string.h>

#include "core/expression.h"
#include "proto/wire/words.h"

AfValue *af_value_message(af_type type, af_value value, af_arena *arena)
{
    AfValue *message = AF_NEW(arena, value);
    if (type == AF_TYPE_NUMBER) {
        message->kind_case = AF_VALUE__KIND_NUMBER;
        message->number = value.number + 0.0; /* Never -0. */
    } else if (type == AF_TYPE_TRUTH) {
        message->kind_case = AF_VALUE__KIND_TRUTH;
        message->truth = value.number != 0;
    } else {
        message->kind_case = AF_VALUE__KIND_WORD;
        message->word = (char *)value.word;
    }
    return message;
}

static void explain(const af_scope *scope, const af_expression *leaf, af_value value,
                    AfAnswer *answer)
{
    char *text = af_arena_printf(scope->arena, "%.*s", leaf->length, leaf->text + leaf->start);
    for (size_t i = 0; i < answer->n_terms; i++)
        if (strcmp(answer->terms[i]->text, text) == 0)
            return;
    AfTerm *term = AF_NEW(scope->arena, term);
    term->text = text;
    term->value = af_value_message(leaf->type, value, scope->arena);
    if (leaf->op == AF_OP_PROBE)
        af_probe_explain(scope->world, &leaf->call, term, scope->arena);
    AF_APPEND(scope->arena, answer, terms) = term;
}

static bool is_word(af_type type, af_value value, const char *word)
{
    const char *truth = value.number ? "true" : "false";
    return af_same_keyword(word, type == AF_TYPE_NUMBER  ? af_amount_word(value.number)
                                 : type == AF_TYPE_TRUTH ? truth
                                                         : value.word);
}

static bool are_equal(af_type type, af_value a, af_value b)
{
    return type == AF_TYPE_WORD ? is_word(type, a, b.word) : a.number == b.number;
}

static double operate(const af_expression *expression, af_value left, af_value right)
{
    double a = left.number, b = right.number;
    switch (expression->op) {
    case AF_OP_NOT:
        return !a;
    case AF_OP_IS:
        return is_word(expression->left->type, left, expression->value.word);
    case AF_OP_EQUAL:
        return are_equal(expression->left->type, left, right);
    case AF_OP_UNEQUAL:
        return !are_equal(expression->left->type, left, right);
    case AF_OP_LESS:
        return a < b;
    case AF_OP_AT_MOST:
        return a <= b;
    case AF_OP_GREATER:
        return a > b;
    case AF_OP_AT_LEAST:
        return a >= b;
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
        return b;
    }
}

bool af_evaluate(const af_scope *scope, const af_expression *expression, AfAnswer *explained,
                 af_value *value, af_error *error)
{
    af_value left = {0}, right = {0};
    if (!expression->left) {
        *value = expression->value;
        if (expression->op == AF_OP_PROBE &&
            !af_probe_read(scope->world, &expression->call, scope->arena, value))
            return false;
        if (explained && expression->op != AF_OP_CONSTANT)
            explain(scope, expression, *value, explained);
        return true;
    }
    if (!af_evaluate(scope, expression->left, explained, &left, error))
        return false;
    if (expression->op == (left.number ? AF_OP_OR : AF_OP_AND)) {
        *value = left;
        /* The other side cannot matter or fail, but whoever asks why wants to see it. */
        return !explained || af_evaluate(scope, expression->right, explained, &right, error) ||
               !scope->world->paused;
    }
    if (expression->right && !af_evaluate(scope, expression->right, explained, &right, error))
        return false;
    *value = (af_value){.number = operate(expression, left, right)};
    if (isfinite(value->number))
        return true;
    af_error_set(error, AF_CODE_INVALID, "%.*s %s", expression->length,
                 expression->text + expression->start,
                 right.number == 0 ? "divides by zero" : "is too large a number");
    error->position = expression->start + 1u;
    return false;
}

void af_expression_subjects(const af_expression *expression, af_ids *subjects)
{
    if (!expression)
        return;
    if (expression->op == AF_OP_PROBE)
        AF_PUSH(subjects) = expression->call.arguments[0];
    af_expression_subjects(expression->left, subjects);
    af_expression_subjects(expression->right, subjects);
}
