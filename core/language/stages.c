#include "core/language/stages.h"

#include <pthread.h>

#include "core/language/evaluate.h"
#include "core/language/parse.h"
#include "proto/wire/words.h"

enum { STAGES_MAX = 32 };

/* The figures are our own. Small talk earns at most 0.35, so it makes no friend. Nor does one
 * rumour make an acquaintance. */
static const struct {
    char *name, *when;
} built_in[] = {
    {"enemy", "opinion(self, other) <= -0.65"},
    {"disliked", "opinion(self, other) <= -0.15"},
    {"close_friend", "opinion(self, other) >= 0.65 and attachment(self, other) >= 0.5"},
    {"friend", "opinion(self, other) >= 0.4 and attachment(self, other) >= 0.1 or opinion(self, "
               "other) >= 0.65 and familiarity(self, other) >= 0.08"},
    {"acquaintance", "familiarity(self, other) >= 0.035"},
    {"stranger", "true"},
};

void af_stages_show_built_in(AfModel *shown, af_arena *arena)
{
    for (size_t i = 0; i < AF_COUNT(built_in); i++) {
        AfStage *stage = AF_NEW(arena, stage);
        stage->name = built_in[i].name;
        stage->when = built_in[i].when;
        AF_APPEND(arena, shown, stages) = stage;
    }
}

/* It reads only probes and roles, so all worlds share the tree that the first one parses. */
static const af_expression *built_in_table(af_scope scope, af_error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static af_arena arena;
    static const af_expression *shared;
    pthread_mutex_lock(&lock);
    if (!shared) {
        AfModel *table = AF_NEW(&arena, model);
        af_stages_show_built_in(table, &arena);
        scope.arena = &arena;
        shared = af_stages_parse(&scope, table, error);
    }
    const af_expression *tree = shared;
    pthread_mutex_unlock(&lock);
    return tree;
}

bool af_stages_declare(const af_scope *scope, const AfModel *given, af_error *error)
{
    af_output *output = scope->compiling->stage = af_arena_alloc(scope->arena, sizeof *output);
    *output = (af_output){.stages = given, .depth = 1};
    if (given && given->n_stages)
        return true;
    output->expression = built_in_table(*scope, error);
    return output->expression;
}

static const af_expression *word(const af_scope *scope, const char *text)
{
    af_expression made = {AF_OP_CONSTANT, AF_TYPE_WORD,
                          .value.word = af_arena_text(scope->arena, text), .size = 1};
    return af_arena_copy(scope->arena, &made, sizeof made);
}

static const af_expression *pair(const af_scope *scope, af_op op, const af_expression *left,
                                 const af_expression *right)
{
    af_expression made = {op, AF_TYPE_WORD, .left = left, .right = right,
                          .size = 1 + left->size + right->size};
    return af_arena_copy(scope->arena, &made, sizeof made);
}

static bool within_table(af_error *error)
{
    return af_within_key(error, "model", "stages");
}

static bool within_row(af_error *error, size_t row)
{
    af_error_prepend(error, "%zu", row);
    return within_table(error);
}

static bool check_names(const AfModel *table, af_error *error)
{
    if (table->n_stages > STAGES_MAX) {
        af_error_set(error, AF_CODE_LIMIT, "a world may have at most %d stages", STAGES_MAX);
        return within_table(error);
    }
    for (size_t i = 0; i < table->n_stages; i++)
        if (!af_name_check("name", table->stages[i]->name, true, error))
            return within_row(error, i);
    return true;
}

static const af_expression *parse_row(const af_scope *scope, const AfStage *stage, size_t row,
                                      af_error *error)
{
    const af_expression *when =
        af_expression_parse(scope, af_arena_text(scope->arena, stage->when), error);
    if (when && when->type == AF_TYPE_TRUTH)
        return when;
    if (when)
        af_error_set(error, AF_CODE_INVALID,
                     "the stage \"%s\" must be true or false, as in `opinion(self, other) > 0.5`",
                     stage->name);
    if (!error->path_size) { /* Else the mistake is in an output. */
        af_error_prepend(error, "when");
        within_row(error, row);
    }
    return NULL;
}

const af_expression *af_stages_parse(const af_scope *scope, const AfModel *table, af_error *error)
{
    if (!check_names(table, error))
        return NULL;
    const af_expression *conditions[STAGES_MAX], *chain = word(scope, "none");
    for (size_t i = 0; i < table->n_stages; i++)
        if (!(conditions[i] = parse_row(scope, table->stages[i], i, error)))
            return NULL;
    for (size_t i = table->n_stages; i-- > 0;)
        chain = pair(scope, AF_OP_IF, conditions[i],
                     pair(scope, AF_OP_BRANCHES, word(scope, table->stages[i]->name), chain));
    return chain;
}

const char *af_stage(af_world *world, af_name who, af_name of, af_arena *arena)
{
    af_scope scope = {.world = world, .arena = arena, .self = who, .other = of};
    af_value value;
    af_error error;
    return af_evaluate_on_credit(&scope, world->definition->stage->expression, &value, &error)
               ? value.word
               : "";
}
