/* Recursive descent, from the loosest operator to the tightest. Each rule returns NULL on failure.
 */
#include <math.h>
#include <string.h>

#include "core/language/decisions.h"
#include "core/language/outputs.h"
#include "proto/wire/lookalikes.h"
#include "proto/wire/words.h"

enum { NODES_MAX = 8192 };

typedef struct {
    const af_scope *scope;
    af_error *error;
    const char *text, *at;
    const char *token_end; /* Of the last token, before any space. */
    unsigned depth;
} parser;

typedef af_expression *rule(parser *p);

typedef struct {
    const char *text;
    af_op op;
} operator_row;

static const char *const type_names[] = {
    [AF_TYPE_NUMBER] = "a number", [AF_TYPE_TRUTH] = "true or false", [AF_TYPE_WORD] = "a word"};

static rule parse_or;

static void *point_at(parser *p, const char *place)
{
    p->error->position = (uint32_t)(place - p->text) + 1;
    return NULL;
}

#define fail(p, place, ...)                                                                        \
    (af_error_set((p)->error, AF_CODE_INVALID, __VA_ARGS__), point_at(p, place))

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool is_word_byte(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '.' ||
           c & 0x80;
}

static void advance(parser *p, size_t length)
{
    p->token_end = p->at + length;
    p->at = p->token_end + strspn(p->token_end, " \t\r\n");
}

static char *copy(parser *p, const char *start, size_t length)
{
    return memcpy(af_arena_alloc(p->scope->arena, length + 1), start, length);
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_word_byte(at[length]))
        length++;
    return length;
}

static char *take_word(parser *p)
{
    size_t length = word_length(p->at);
    char *word = copy(p, p->at, length);
    advance(p, length);
    return word;
}

static bool accept(parser *p, const char *token)
{
    size_t length = strlen(token);
    if (strncasecmp(p->at, token, length) != 0 ||
        (is_word_byte(*token) && word_length(p->at) != length))
        return false;
    advance(p, length);
    return true;
}

static void *unexpected(parser *p, const char *wanted)
{
    if (!*p->at)
        return fail(p, p->at, "the expression ends early; expected %s", wanted);
    if (*p->at == '=')
        return fail(p, p->at, "unexpected \"=\"; compare with ==");
    return fail(p, p->at, "unexpected \"%.*s\"; expected %s",
                (int)AF_GREATER(word_length(p->at), 1), p->at, wanted);
}

/* A node for all from `start` to the last token. */
static af_expression *node(parser *p, const char *start, af_op op, af_type type)
{
    af_expression *made = af_arena_alloc(p->scope->arena, sizeof *made);
    *made = (af_expression){op, type, p->text, start - p->text, p->token_end - start, .size = 1};
    return made;
}

static af_expression *typed(parser *p, af_expression *operand, af_type type)
{
    if (!operand || operand->type == type)
        return operand;
    return fail(p, p->text + operand->start, "%.*s is %s, where %s is needed", operand->length,
                p->text + operand->start, type_names[operand->type], type_names[type]);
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
        af_error_set(p->error, AF_CODE_LIMIT,
                     "the expression is nested past the limit of %u levels",
                     AF_EXPRESSION_DEPTH_MAX);
        return point_at(p, p->at);
    }
    af_expression *result = inner(p);
    p->depth--;
    return result;
}

static char *take_quoted(parser *p)
{
    const char *at = p->at + 1;
    char *name = af_arena_alloc(p->scope->arena, strlen(at) + 1);
    for (char *to = name; *at != *p->at; *to++ = *at++) {
        at += *at == '\\';
        if (!*at)
            return fail(p, p->at, "this quote is never closed");
    }
    advance(p, (size_t)(at + 1 - p->at));
    return name;
}

static char *take_name(parser *p)
{
    if (is_quote(*p->at))
        return take_quoted(p);
    size_t length = strcspn(p->at, ",() \t\r\n");
    if (!length)
        return unexpected(p, "a name");
    char *name = copy(p, p->at, length);
    advance(p, length);
    return name;
}

static af_expression *parse_probe(parser *p, const char *start, const char *name,
                                  af_probe_call call)
{
    size_t count = 0;
    do {
        const char *place = p->at, *argument = take_name(p);
        if (!argument)
            return NULL;
        if (count == AF_ARGUMENTS_MAX || !call.probe->takes[count])
            return fail(p, place, "too many arguments; write %s(%s)", name, call.probe->parameters);
        call.arguments[count] =
            af_bind(p->scope, call.probe->takes[count], argument, is_quote(*place), p->error);
        if (!call.arguments[count++])
            return point_at(p, place);
    } while (accept(p, ","));
    if (!accept(p, ")"))
        return unexpected(p, "\",\" or \")\" (quote a name that holds spaces)");
    if (count < call.probe->required)
        return fail(p, start, "too few arguments; write %s(%s)", name, call.probe->parameters);
    af_expression *made = node(p, start, AF_OP_PROBE, call.probe->type);
    made->call = call;
    return made;
}

static af_expression *parse_output(parser *p, const char *start, const char *name,
                                   af_output *output)
{
    if (!af_output_prepare(p->scope, output, p->error))
        return p->error->path_size ? NULL : point_at(p, start);
    af_expression *made = parse_probe(p, start, name, (af_probe_call){.probe = &af_output_probe});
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

static const struct {
    const char *name, *usage;
    size_t least, most;
    af_op ops[2]; /* Joins the second argument, and each later one. */
} functions[] = {
    {"abs", "abs(x)", 1, 1, {AF_OP_ABS}},
    {"min", "min(x, y, ...)", 2, SIZE_MAX, {AF_OP_MIN, AF_OP_MIN}},
    {"max", "max(x, y, ...)", 2, SIZE_MAX, {AF_OP_MAX, AF_OP_MAX}},
    {"clamp", "clamp(x, low, high)", 3, 3, {AF_OP_MAX, AF_OP_MIN}},
};

static af_expression *parse_function(parser *p, const char *start, size_t row)
{
    af_expression *result = parse_number_argument(p), *next;
    size_t count = 1;
    for (; result && accept(p, ","); count++)
        result = (next = parse_number_argument(p))
                     ? joined(p, start, functions[row].ops[count > 1], AF_TYPE_NUMBER, result, next)
                     : NULL;
    if (!result)
        return NULL;
    if (!accept(p, ")"))
        return unexpected(p, "\",\" or \")\"");
    if (count < functions[row].least || count > functions[row].most)
        return fail(p, start, "wrong number of arguments; write %s", functions[row].usage);
    return count == 1 ? joined(p, start, functions[row].ops[0], AF_TYPE_NUMBER, result, NULL)
                      : joined(p, start, result->op, AF_TYPE_NUMBER, result->left, result->right);
}

static af_expression *parse_call(parser *p, const char *start, const char *name)
{
    af_probe_call call;
    if (p->scope->facts_only && af_probe_find(name, &call))
        return fail(p, start, "a goal is about facts, and cannot read %s; declare a fact for it",
                    name);
    if (af_probe_find(name, &call))
        return parse_probe(p, start, name, call);
    const af_catalog *outputs = &af_scope_definition(p->scope)->outputs;
    af_output *output = af_catalog_get(outputs, af_name_find(&p->scope->world->names, name));
    if (output && !p->scope->facts_only)
        return parse_output(p, start, name, output);
    af_speller speller = {.word = name};
    af_catalog_offer(&p->scope->world->names, outputs, &speller);
    for (size_t row = 0; row < AF_COUNT(functions); row++) {
        if (af_same_keyword(name, functions[row].name))
            return parse_function(p, start, row);
        af_speller_offer(&speller, functions[row].name);
    }
    af_probes_offer(&speller);
    return fail(p, start, "unknown function \"%s\"%s", name, speller.hint);
}

static af_expression *constant(parser *p, const char *start, af_op op, af_type type, af_value value)
{
    af_expression *made = node(p, start, op, type);
    made->value = value;
    return made;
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
        return fail(p, start, "this variable has no value");
    }
}

static af_expression *parse_fact(parser *p, const char *start, const char *text)
{
    af_name role = p->scope->has_roles && !is_quote(*start) ? af_role_of(text) : 0;
    af_fact_key key;
    if (!af_fact_require(p->scope->world, af_scope_definition(p->scope), text, &key, p->error))
        return point_at(p, start);
    if (strlen(text) > AF_NAME_BYTES_MAX)
        return fail(p, start, "a fact's name may have at most %u bytes here", AF_NAME_BYTES_MAX);
    if (role == AF_OTHER && p->scope->facts_only)
        return fail(p, start, "a goal has no `other`; name whose fact it is");
    af_expression *made = constant(p, start, AF_OP_FACT, key.fact->type,
                                   (af_value){.word = role ? strrchr(text, '.') : text});
    made->call.arguments[0] = role;
    return made;
}

/* As in "Jörg:42".health. */
static af_expression *parse_quoted_fact(parser *p)
{
    const char *start = p->at, *owner = take_quoted(p);
    if (!owner)
        return NULL;
    if (*p->at != '.')
        return fail(
            p, start,
            "a quoted name stands in a probe's brackets, after `is`, or before a fact's ending");
    return parse_fact(p, start, af_arena_printf(p->scope->arena, "%s%s", owner, take_word(p)));
}

static af_expression *parse_word(parser *p)
{
    const char *start = p->at, *word = take_word(p);
    if (accept(p, "("))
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
    if (af_probe_find(word, &call))
        return fail(p, start, "%s needs arguments; write %s(%s)", word, word,
                    call.probe->parameters);
    af_speller speller = {.word = word};
    for (size_t i = 0; i < variables; i++)
        af_speller_offer(&speller, query->variables[i]->key);
    af_catalog_offer(&p->scope->world->names, &definition->facts, &speller);
    return fail(p, start, "unknown name \"%s\"%s", word,
                *speller.hint ? speller.hint : "; to compare with a word, use `is`");
}

static af_expression *parse_number(parser *p)
{
    const char *start = p->at;
    char *end;
    double number = strtod(start, &end);
    if (is_word_byte(*end) || !isfinite(number))
        return fail(p, start, "\"%.*s\" is not a number", (int)(end + word_length(end) - start),
                    start);
    advance(p, (size_t)(end - start));
    return constant(p, start, AF_OP_CONSTANT, AF_TYPE_NUMBER, (af_value){.number = number});
}

static af_expression *parse_operand(parser *p)
{
    const char *start = p->at;
    if (accept(p, "-")) {
        af_expression *operand = typed(p, nested(p, parse_operand), AF_TYPE_NUMBER);
        return operand ? joined(p, start, AF_OP_NEGATE, AF_TYPE_NUMBER, operand, NULL) : NULL;
    }
    if (accept(p, "(")) {
        af_expression *inner = nested(p, parse_or);
        return !inner || accept(p, ")") ? inner : unexpected(p, "\")\"");
    }
    if (is_quote(*start))
        return parse_quoted_fact(p);
    if (is_digit(start[*start == '.']))
        return parse_number(p);
    return is_word_byte(*start) ? parse_word(p) : unexpected(p, "a number, a name or \"(\"");
}

static const operator_row *accept_any(parser *p, const operator_row *rows)
{
    for (; rows->text; rows++)
        if (accept(p, rows->text))
            return rows;
    return NULL;
}

static af_expression *parse_chain(parser *p, rule *inner, af_type type, const operator_row *rows)
{
    const char *start = p->at;
    af_expression *left = inner(p), *right;
    for (const operator_row *row; left && (row = accept_any(p, rows));) {
        if (!typed(p, left, type) || !(right = typed(p, inner(p), type)))
            return NULL;
        double divisor;
        if (row->op == AF_OP_DIVIDE && af_constant_value(right, &divisor) && divisor == 0)
            return fail(p, p->text + right->start, "this divides by zero");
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

static bool check_word(parser *p, const af_expression *subject, const char *word)
{
    double amount;
    while (subject->op == AF_OP_OUTPUT)
        subject = subject->body;
    if (subject->type == AF_TYPE_NUMBER)
        return af_amount_parse(word, &amount) ||
               af_fail(p->error, AF_CODE_INVALID,
                       "a number cannot be \"%s\"; use none, low, mid or high", word);
    if (subject->type == AF_TYPE_TRUTH)
        return af_same_keyword(word, "true") || af_same_keyword(word, "false") ||
               af_fail(p->error, AF_CODE_INVALID, "this is true or false, never \"%s\"", word);
    if (subject->op == AF_OP_PROBE && subject->call.probe->takes[1] == AF_TAKES_DECISION)
        return af_decision_check_option(
            p->scope->world,
            af_catalog_get(&af_scope_definition(p->scope)->decisions, subject->call.arguments[1]),
            word, p->error);
    return subject->op != AF_OP_PROBE || af_probe_check_word(subject->call.probe, word, p->error);
}

static af_expression *parse_is(parser *p, const char *start, const af_expression *subject)
{
    bool negated = accept(p, "not");
    const char *place = p->at, *word = take_name(p);
    if (!word)
        return NULL;
    if (!check_word(p, subject, word))
        return point_at(p, place);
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
    const char *start = p->at;
    af_expression *left = parse_sum(p), *right;
    if (left && accept(p, "is"))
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
    const char *start = p->at;
    if (!accept(p, "not"))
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

/* They would pass for part of a name, and that for a stranger's. Within a word, as in O’Hara, a
 * quote or a dash is meant. */
static bool check_no_lookalike(parser p)
{
    while (*p.at) {
        const af_lookalike *pasted = af_lookalike_at(p.at);
        bool in_word = p.at > p.text && is_word_byte(p.at[-1]);
        if (pasted && (!in_word || pasted->like == AF_LIKE_BLANK))
            return fail(&p, p.at, "this is %s", pasted->advice);
        if (in_word || !is_quote(*p.at))
            p.at++;
        else if (!take_quoted(&p))
            break;
    }
    return true;
}

const af_expression *af_expression_parse(const af_scope *scope, const char *text, af_error *error)
{
    if (strlen(text) > AF_EXPRESSION_BYTES_MAX) {
        af_error_set(error, AF_CODE_LIMIT, "the expression is longer than the limit of %u bytes",
                     AF_EXPRESSION_BYTES_MAX);
        return NULL;
    }
    parser p = {scope, error, text, text, text, 0};
    if (af_lookalike_within(text) && !check_no_lookalike(p))
        return NULL;
    advance(&p, 0);
    const af_expression *expression = parse_or(&p);
    if (expression && expression->size > NODES_MAX) {
        af_error_set(error, AF_CODE_LIMIT,
                     "with the outputs that it uses, the expression has more than %d parts",
                     NODES_MAX);
        return NULL;
    }
    return expression && *p.at ? unexpected(&p, "an operator, `and` or `or`") : expression;
}

bool af_check_new_word(const char *text, af_error *error)
{
    static const char *const keywords[] = {"and",  "or",    "not",  "is",
                                           "true", "false", "self", "other"};
    af_probe_call call;
    double amount;
    bool taken = af_probe_find(text, &call) || af_amount_parse(text, &amount);
    for (size_t i = 0; i < AF_COUNT(keywords); i++)
        taken |= af_same_keyword(text, keywords[i]);
    for (size_t i = 0; i < AF_COUNT(functions); i++)
        taken |= af_same_keyword(text, functions[i].name);
    if (taken)
        return af_fail(error, AF_CODE_CONFLICT,
                       "\"%s\" is a word of expressions already; choose another", text);
    if (!*text || text[word_length(text)] || is_digit(text[*text == '.']) ||
        strlen(text) > AF_NAME_BYTES_MAX)
        return af_fail(error, AF_CODE_INVALID,
                       "\"%.255s\" cannot be written in an expression; use letters, digits and _, "
                       "starting with a letter",
                       text);
    return true;
}

static void append_name(af_buffer *out, const char *name)
{
    if (!name[word_length(name)] && !af_lookalike_within(name) && !is_digit(name[*name == '.']) &&
        strcasecmp(name, "self") != 0 && strcasecmp(name, "other") != 0) {
        af_buffer_append(out, name, strlen(name));
        return;
    }
    af_buffer_append(out, "\"", 1);
    for (; *name; name++) {
        af_buffer_append(out, "\\", *name == '"' || *name == '\\');
        af_buffer_append(out, name, 1);
    }
    af_buffer_append(out, "\"", 1);
}

/* Takes one token. If that is a fact of every name, and this one's, returns its ending. */
static const char *take_fact_of(parser *p, const af_world *world, const char *name)
{
    const char *start = p->at, *quoted = is_quote(*start) ? take_quoted(p) : "";
    if (!quoted || (p->at == start && !is_word_byte(*start))) {
        advance(p, 1);
        return NULL;
    }
    if (p->at != start && *p->at != '.')
        return NULL;
    const char *fact = af_arena_printf(p->scope->arena, "%s%s", quoted, take_word(p));
    const char *ending = strrchr(fact, '.');
    bool is_its = ending && (size_t)(ending - fact) == strlen(name) &&
                  strncmp(fact, name, strlen(name)) == 0 && (*quoted || !af_role_of(fact));
    return is_its && af_fact_find(world, world->definition, fact).attribute ? ending : NULL;
}

typedef struct {
    parser p;
    const char *name, *replacement;
    af_buffer out;
    const char *rest; /* What is not in `out` yet. */
} substitution;

/* Replaces all from `start` to the last token. */
static void put_replacement(substitution *s, const char *start, const char *ending)
{
    af_buffer_append(&s->out, s->rest, (size_t)(start - s->rest));
    append_name(&s->out, s->replacement);
    af_buffer_append(&s->out, ending, strlen(ending));
    s->rest = s->p.token_end;
}

/* Takes the word and the bracket that open a call of a probe or an output, if they come next. */
static const af_probe *take_call(parser *p)
{
    parser ahead = *p;
    const char *word = take_word(&ahead);
    af_probe_call call = {.probe = &af_output_probe};
    if (!accept(&ahead, "(") || !(af_probe_find(word, &call) || af_check_new_word(word, p->error)))
        return NULL;
    *p = ahead;
    return call.probe;
}

static void substitute_arguments(substitution *s, const af_probe *probe)
{
    for (size_t i = 0; i < AF_ARGUMENTS_MAX && (!i || accept(&s->p, ",")); i++) {
        const char *start = s->p.at, *text = take_name(&s->p);
        if (text && probe->takes[i] <= AF_TAKES_ANYONE && strcmp(text, s->name) == 0 &&
            (is_quote(*start) ||
             !(af_same_keyword(text, "self") || af_same_keyword(text, "other"))))
            put_replacement(s, start, "");
    }
}

char *af_expression_substitute(const af_world *world, const char *text, const char *name,
                               const char *replacement, af_arena *arena)
{
    if (strlen(text) > AF_EXPRESSION_BYTES_MAX)
        return NULL;
    af_error error;
    af_arena tokens = {0};
    substitution s = {
        {&(af_scope){.arena = &tokens}, &error, text, text, text, 0}, name, replacement, {0}, text};
    for (advance(&s.p, 0); *s.p.at;) {
        const char *start = s.p.at, *ending;
        const af_probe *probe = take_call(&s.p);
        if (probe)
            substitute_arguments(&s, probe);
        else if ((ending = take_fact_of(&s.p, world, name)))
            put_replacement(&s, start, ending);
    }
    char *changed =
        s.out.size ? af_arena_printf(arena, "%.*s%s", (int)s.out.size, (char *)s.out.bytes, s.rest)
                   : NULL;
    af_buffer_free(&s.out);
    af_arena_free(&tokens);
    return changed;
}
