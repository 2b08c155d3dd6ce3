#include "core/language/outputs.h"

#include <assert.h>

#include "core/language/evaluate.h"
#include "core/language/keywords.h"
#include "core/language/parse.h"
#include "core/language/stages.h"

enum { OUTPUTS_ASKED_MAX = 64 };

static bool compile(const af_scope *scope, af_output *output, af_error *error)
{
    const char *name = output->name ? af_text(scope->world, output->name) : "stage";
    if (output->is_open)
        return af_fail(error, AF_CODE_INVALID,
                       "the output \"%s\" depends on itself; break the cycle", name);
    af_scope inner = *scope;
    inner.output = output;
    inner.depth++;
    output->is_open = true;
    output->expression = output->name ? af_expression_parse(&inner, output->text, error)
                                      : af_stages_parse(&inner, output->stages, error);
    if (!output->expression && !error->path_size)
        return af_within_key(error, "outputs", name);
    return output->expression;
}

bool af_output_prepare(const af_scope *scope, af_output *output, af_error *error)
{
    if (scope->depth + output->depth > AF_EXPRESSION_DEPTH_MAX)
        return af_fail(error, AF_CODE_LIMIT, "outputs are nested past the limit of %u levels",
                       AF_EXPRESSION_DEPTH_MAX);
    if (!output->expression && !compile(scope, output, error))
        return false;
    assert(output->expression);
    if (scope->output)
        scope->output->depth = AF_GREATER(scope->output->depth, output->depth + 1);
    return true;
}

static bool declare(af_world *world, af_definition *definition,
                    const AfDefinition__OutputsEntry *entry, af_error *error)
{
    if (!af_check_new_word(entry->key, error))
        return af_within_key(error, "outputs", entry->key);
    af_output *output = af_arena_alloc(&definition->arena, sizeof *output);
    output->name = af_name_keep(&world->names, &definition->held, entry->key);
    output->text = af_arena_text(&definition->arena, entry->value);
    output->depth = 1;
    af_catalog_put(&definition->outputs, output->name, output);
    return true;
}

bool af_outputs_compile(af_world *world, af_definition *definition, const AfDefinition *given,
                        bool strict, af_error *error)
{
    af_scope scope = af_scope_for_compiling(world, definition, strict ? given : NULL);
    if (!af_stages_declare(&scope, given->model, error))
        return false;
    for (size_t i = 0; i < given->n_outputs; i++)
        if (!declare(world, definition, given->outputs[i], error))
            return false;
    AF_EACH (entry, &definition->outputs.entries)
        if (!af_output_prepare(&scope, entry->item, error))
            return false;
    return af_output_prepare(&scope, definition->stage, error);
}

const af_output *af_output_find(const af_world *world, const char *name)
{
    return af_catalog_get(&world->definition->outputs, af_name_find(&world->names, name));
}

bool af_outputs_check(af_world *world, char *const *names, size_t count, af_error *error)
{
    if (count > OUTPUTS_ASKED_MAX)
        return af_fail_at(error, "outputs", AF_CODE_LIMIT, "ask for at most %d outputs at a time",
                          OUTPUTS_ASKED_MAX);
    for (size_t i = 0; i < count; i++)
        if (!af_catalog_require(&world->names, &world->definition->outputs, names[i], error))
            return af_within(error, "outputs");
    return true;
}

AfOutput *af_output_read(af_world *world, const char *name, af_name self, af_name other,
                         af_arena *arena)
{
    AfOutput *result = AF_NEW(arena, output);
    result->name = (char *)name;
    af_error error;
    af_value value;
    const af_output *output =
        af_catalog_require(&world->names, &world->definition->outputs, name, &error);
    af_scope scope = {
        .world = world, .arena = arena, .self = self, .other = other ? other : AF_STRANGER};
    if (output && af_evaluate_on_credit(&scope, output->expression, &value, &error))
        result->value = af_value_message(output->expression->type, value, arena);
    else
        result->error = af_error_to_message(&error, arena);
    return result;
}
