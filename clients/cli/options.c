/* Reads the values of a verb's options. */
#include <assert.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "proto/forms/scalar.h"

static const af_option *option_named(const af_cli *cli, const char *name)
{
    const af_option *options = cli->verb->options;
    for (int i = 0; i < AF_OPTIONS_MAX && options[i].name; i++)
        if (!strcmp(options[i].name, name))
            return &options[i];
    assert(!"the verb declares no such option");
    return NULL;
}

const char *af_cli_option(const af_cli *cli, const char *name)
{
    const af_option *option = option_named(cli, name);
    const char *value = NULL;
    AF_EACH (given, &cli->given)
        value = given->option == option ? given->value : value;
    return value;
}

size_t af_cli_names(const af_cli *cli, const char *name, af_arena *arena, char ***names)
{
    const af_option *option = option_named(cli, name);
    struct {
        size_t n_names;
        char **names;
    } found = {0};
    AF_EACH (given, &cli->given)
        for (char *rest = given->option == option ? af_arena_text(arena, given->value) : NULL;
             rest;)
            AF_APPEND(arena, &found, names) = strsep(&rest, ",");
    *names = found.names;
    return found.n_names;
}

bool af_cli_number(const af_cli *cli, const char *name, double low, double high, double *value)
{
    const char *text = af_cli_option(cli, name);
    af_error error;
    if (!text || (af_number_parse(name, text, value, &error) && *value >= low && *value <= high))
        return true;
    af_cli_misuse(cli, "--%s is \"%s\"; use a number from %.15g to %.15g", name, text, low, high);
    return false;
}

bool af_cli_count(const af_cli *cli, const char *name, uint32_t low, uint32_t high, uint32_t *value)
{
    const char *text = af_cli_option(cli, name);
    uint64_t whole;
    af_error error;
    if (!text)
        return true;
    if (!af_whole_parse(name, text, high, &whole, &error) || whole < low) {
        af_cli_misuse(cli, "--%s is \"%s\"; use a whole number from %u to %u", name, text, low,
                      high);
        return false;
    }
    *value = (uint32_t)whole;
    return true;
}

bool af_cli_duration(const af_cli *cli, const char *name, uint64_t *ms)
{
    const char *text = af_cli_option(cli, name);
    af_error error;
    if (!text || af_duration_parse(name, text, ms, &error))
        return true;
    af_cli_misuse(cli, "--%s", error.text);
    return false;
}
