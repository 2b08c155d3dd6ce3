/* A verb's options, its way to the daemon, and its clock. */
#include "clients/cli/cli.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "proto/forms/scalar.h"

const char *af_cli_option(const af_cli *cli, const char *name)
{
    const af_option *options = cli->verb->options;
    for (int i = 0; i < AF_OPTIONS_MAX && options[i].name; i++)
        if (!strcmp(options[i].name, name))
            return cli->values[i];
    assert(!"the verb declares no such option");
    return NULL;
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

af_client *af_cli_connect(const af_cli *cli)
{
    af_client_def def = af_client_def_default();
    def.server = cli->server;
    def.world = cli->world;
    def.token = cli->token;
    af_error error;
    af_client *client = af_client_open(&def, &error);
    if (client && af_client_connect(client, &error))
        return client;
    af_cli_fail("%s", error.text);
    if (client && error.code == AF_CODE_UNAVAILABLE)
        fputs("Start one with `affectd --data DIR`, or name yours with --server HOST:PORT.\n",
              stderr);
    af_client_close(client);
    return NULL;
}

AfReply *af_cli_call(const af_cli *cli, const AfRequest *request, af_arena *arena)
{
    af_client *client = af_cli_connect(cli);
    if (!client)
        return NULL;
    af_error error;
    AfReply *reply = af_client_call(client, request, arena, &error);
    if (!reply)
        af_cli_fail("%s", error.text);
    af_client_close(client);
    return reply;
}

double af_cli_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int af_cli_ms_until(double seconds)
{
    return (int)fmin(fmax(ceil((seconds - af_cli_seconds()) * 1000), 0), INT_MAX);
}
