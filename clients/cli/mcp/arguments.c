#include "clients/cli/mcp/arguments.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { ITEMS_MAX = 50 };

static const af_parameter world = {
    .name = "world", .description = "The world, from list_worlds. Optional while there is one."};

static const struct {
    const char *type, *item_type, *wanted;
    int low, high;
} kinds[] = {
    [AF_TAKES_TEXT] = {"string", NULL, "a string", 0, 0},
    [AF_TAKES_TEXTS] = {"array", "string", "a list of at most 50 strings", 0, ITEMS_MAX},
    [AF_TAKES_SHARE] = {"number", NULL, "a number from 0 to 1", 0, 1},
    [AF_TAKES_COUNT] = {"integer", NULL, "a whole number from 1 to 50", 1, ITEMS_MAX},
    [AF_TAKES_TRUTH] = {"boolean", NULL, "true or false", 0, 0},
    [AF_TAKES_OBJECTS] = {"array", "object", "a list of at most 50 objects", 0, ITEMS_MAX},
};

/* NULL after the last. */
static const af_parameter *parameter_at(const af_tool *tool, bool takes_world, size_t index)
{
    size_t count = 0;
    while (count < AF_PARAMETERS_MAX && tool->parameters[count].name)
        count++;
    return index < count ? &tool->parameters[index] : index == count && takes_world ? &world : NULL;
}

static json_t *schema_of(const af_parameter *parameter)
{
    int low = kinds[parameter->kind].low, high = kinds[parameter->kind].high;
    const char *item_type = kinds[parameter->kind].item_type;
    json_t *schema = json_pack("{ss ss}", "type", kinds[parameter->kind].type, "description",
                               parameter->description);
    if (item_type)
        json_object_update_new(
            schema, json_pack("{s{ss} si}", "items", "type", item_type, "maxItems", high));
    else if (high)
        json_object_update_new(schema, json_pack("{si si}", "minimum", low, "maximum", high));
    return schema;
}

json_t *af_arguments_schema(const af_tool *tool, bool takes_world)
{
    json_t *properties = json_object(), *required = json_array();
    const af_parameter *each;
    for (size_t i = 0; (each = parameter_at(tool, takes_world, i)); i++) {
        json_object_set_new(properties, each->name, schema_of(each));
        if (each->is_required)
            json_array_append_new(required, json_string(each->name));
    }
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}

/* A NUL would cut a name short, and so make it another's. */
static bool is_text(const json_t *value)
{
    return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

static bool fits(af_parameter_kind kind, const json_t *value)
{
    double number = json_number_value(value);
    if (kind == AF_TAKES_TEXT)
        return is_text(value);
    if (kind == AF_TAKES_TRUTH)
        return json_is_boolean(value);
    if (kind == AF_TAKES_SHARE || kind == AF_TAKES_COUNT)
        return json_is_number(value) && number >= kinds[kind].low && number <= kinds[kind].high &&
               (kind == AF_TAKES_SHARE || number == floor(number));
    for (size_t i = 0; i < json_array_size(value); i++)
        if (kind == AF_TAKES_TEXTS ? !is_text(json_array_get(value, i))
                                   : !json_is_object(json_array_get(value, i)))
            return false;
    return json_is_array(value) && json_array_size(value) <= ITEMS_MAX;
}

static bool check_known(const af_tool *tool, bool takes_world, const char *key)
{
    af_speller speller = {.word = key};
    const af_parameter *each;
    for (size_t i = 0; (each = parameter_at(tool, takes_world, i)); i++) {
        if (strcmp(each->name, key) == 0)
            return true;
        af_speller_offer(&speller, each->name);
    }
    return !af_cli_fail("%s takes no \"%.64s\"%s", tool->name, key, speller.hint);
}

bool af_arguments_check(const af_tool *tool, bool takes_world, json_t *arguments)
{
    for (void *at = json_object_iter(arguments); at; at = json_object_iter_next(arguments, at))
        if (!check_known(tool, takes_world, json_object_iter_key(at)))
            return false;
    const af_parameter *each;
    for (size_t i = 0; (each = parameter_at(tool, takes_world, i)); i++) {
        const json_t *value = json_object_get(arguments, each->name);
        if (!value || json_is_null(value) ||
            (json_is_string(value) && !json_string_length(value))) {
            json_object_del(arguments, each->name);
            if (each->is_required)
                return !af_cli_fail("%s needs \"%s\"", tool->name, each->name);
        } else if (!fits(each->kind, value)) {
            return !af_cli_fail("\"%s\" must be %s", each->name, kinds[each->kind].wanted);
        }
    }
    return true;
}

void af_option_give(af_cli *cli, const char *name, const char *value)
{
    const af_option *option = cli->verb->options;
    while (option->name && strcmp(option->name, name) != 0)
        option++;
    assert(option->name);
    AF_PUSH(&cli->given) = (af_given){option, value};
}

void af_arguments_give(const af_tool *tool, af_tool_call *call)
{
    af_cli *cli = &call->cli;
    const af_parameter *each;
    for (size_t i = 0; (each = parameter_at(tool, false, i)); i++) {
        const json_t *value = json_object_get(call->arguments, each->name);
        const char *text = json_is_number(value)
                               ? af_arena_printf(&call->arena, "%g", json_number_value(value))
                           : value ? json_string_value(value)
                                   : each->otherwise;
        if (text && each->option)
            af_option_give(cli, each->option, text);
        else if (text)
            cli->arguments[cli->argument_count++] = (char *)text;
    }
}
