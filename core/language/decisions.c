#include "core/language/decisions.h"

#include "core/language/evaluate.h"
#include "core/language/parse.h"

enum { OUTCOMES_MAX = 256 }; /* Of one decision. */
#define ROUNDING 1e-6

static bool declare(af_world *world, af_definition *definition, const char *name,
                    const AfDecision *given, af_error *error)
{
    if (!af_name_check("the name", name, true, error))
        return false;
    if (!given || !given->n_options)
        return af_fail(error, AF_CODE_INVALID,
                       "the decision has no options; give some, as in `wait: [{value: 0}]`");
    af_decision *decision = af_arena_alloc(&definition->arena, sizeof *decision);
    decision->name = af_name_keep(&world->names, &definition->held, name);
    AF_NEW_ARRAY(&definition->arena, decision->items, decision->count = given->n_options);
    af_catalog_put(&definition->decisions, decision->name, decision);
    size_t outcomes = 0;
    for (size_t i = 0; i < given->n_options; i++) {
        const AfDecision__OptionsEntry *option = given->options[i];
        if (!af_name_check("the name", option->key, true, error))
            return false;
        if (!option->value || !option->value->n_outcomes) {
            af_error_set(error, AF_CODE_INVALID,
                         "the option has no outcomes; give one, as in `[{value: 0}]`");
            return af_within_key(error, "options", option->key);
        }
        decision->items[i].name = af_name_keep(&world->names, &definition->held, option->key);
        outcomes += option->value->n_outcomes;
    }
    return outcomes <= OUTCOMES_MAX ||
           af_fail(error, AF_CODE_LIMIT, "a decision may have at most %d outcomes", OUTCOMES_MAX);
}

bool af_decisions_declare(af_world *world, af_definition *definition, const AfDefinition *given,
                          af_error *error)
{
    for (size_t i = 0; i < given->n_decisions; i++)
        if (!declare(world, definition, given->decisions[i]->key, given->decisions[i]->value,
                     error))
            return af_within(error, "%s", given->decisions[i]->key);
    return true;
}

static const af_expression *parse_number(const af_scope *scope, const char *field, const char *text,
                                         af_error *error)
{
    const af_expression *expression =
        *text ? af_expression_parse(scope, af_arena_text(scope->arena, text), error) : NULL;
    if (expression && expression->type == AF_TYPE_NUMBER)
        return expression;
    if (expression || !*text)
        af_error_set(error, AF_CODE_INVALID, "%s must be a number%s", field,
                     *text ? "" : "; only the last outcome may leave out its chance");
    af_error_prepend(error, "%s", field);
    return NULL;
}

static bool compile_outcome(const af_scope *scope, af_outcome *outcome, const AfChance *given,
                            bool is_last, double *total, af_error *error)
{
    af_world *world = scope->world;
    af_definition *definition = scope->compiling;
    if (*given->if_ &&
        !af_catalog_get(&definition->own_concepts, af_name_find(&world->names, given->if_)) &&
        !af_catalog_require(&world->names, &definition->concepts.catalog, given->if_, error) &&
        scope->cast)
        return af_within(error, "if");
    outcome->concept = af_name_check("if", given->if_, false, error)
                           ? af_name_keep(&world->names, &definition->held, given->if_)
                           : 0;
    if (!*given->value)
        return af_fail(error, AF_CODE_INVALID, "the outcome has no value; say what it is worth");
    if (!(outcome->value = parse_number(scope, "value", given->value, error)) ||
        ((*given->chance || !is_last) &&
         !(outcome->chance = parse_number(scope, "chance", given->chance, error))))
        return false;
    double chance;
    if (!outcome->chance || !af_constant_value(outcome->chance, &chance))
        return true;
    return af_check_range("chance", chance, 0, 1, error) &&
           ((*total += chance) <= 1 + ROUNDING ||
            af_fail_at(error, "chance", AF_CODE_INVALID,
                       "the chances of this option sum to %g; they may come to at most 1", *total));
}

static bool compile_option(const af_scope *scope, af_option *option, const AfOption *given,
                           af_error *error)
{
    AF_NEW_ARRAY(scope->arena, option->items, option->count = given->n_outcomes);
    double total = 0;
    for (size_t i = 0; i < option->count; i++) {
        if (!compile_outcome(scope, &option->items[i], given->outcomes[i], i + 1 == option->count,
                             &total, error)) {
            af_error_prepend(error, "%zu", i);
            return af_within(error, "outcomes");
        }
    }
    return true;
}

bool af_decisions_compile(af_world *world, af_definition *definition, const AfDefinition *given,
                          bool strict, af_error *error)
{
    af_scope scope = af_scope_for_compiling(world, definition, strict ? given : NULL);
    for (size_t i = 0; i < given->n_decisions; i++) {
        af_decision *decision = definition->decisions.entries.items[i].item;
        for (size_t at = 0; at < decision->count; at++) {
            const AfDecision__OptionsEntry *option = given->decisions[i]->value->options[at];
            if (!compile_option(&scope, &decision->items[at], option->value, error)) {
                af_error_prepend(error, "%s", option->key);
                return af_within_key(error, given->decisions[i]->key, "options");
            }
        }
    }
    return true;
}
