/* Connects to the daemon, asks it, and times the waiting. */
#include <math.h>
#include <string.h>

#include "clients/c/steady.h"
#include "clients/cli/cli.h"
#include "clients/cli/moment.h"
#include "clients/cli/os/os.h"

/* A word that is neither must not be taken for "no". */
static bool read_tls(const char *word, bool *tls, af_error *error)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; word && i < AF_COUNT(words); i++) {
        *tls = i % 2;
        if (af_same_keyword(word, words[i]))
            return true;
    }
    return !word ||
           af_fail(error, AF_CODE_INVALID, "AFFECT_TLS is \"%s\"; write true or false", word);
}

af_client *af_cli_try_connect(const af_cli *cli, af_error *error)
{
    if (strcmp(cli->server, AF_SERVER_LOCAL) == 0) {
        af_error_set(error, AF_CODE_INVALID,
                     "the server \"local\" would keep nothing once this command ends; name a "
                     "daemon as HOST:PORT");
        return NULL;
    }
    af_client_def def = af_client_def_default();
    def.server = cli->server;
    def.world = cli->world;
    def.token = cli->token;
    def.tls_ca = cli->tls_ca;
    def.allow_plaintext = cli->allow_plaintext;
    af_client *client = read_tls(cli->tls, &def.tls, error) ? af_client_open(&def, error) : NULL;
    if (client && af_client_connect(client, error) &&
        (cli->verb->is_worldless || af_look_steadily(client, &cli->at, error)))
        return client;
    af_client_close(client);
    return NULL;
}

af_client *af_cli_connect(const af_cli *cli)
{
    af_error error;
    af_client *client = af_cli_try_connect(cli, &error);
    if (client)
        return client;
    af_cli_fail("%s", error.text);
    if (error.code == AF_CODE_UNAVAILABLE)
        fprintf(stderr, "%s\n", af_os_daemon_advice);
    return NULL;
}

int af_cli_run_connected(const af_cli *cli, int (*run)(const af_cli *, af_client *, af_arena *))
{
    af_client *client = af_cli_connect(cli);
    af_arena arena = {0};
    int status = client ? run(cli, client, &arena) : AF_EXIT_FAILED;
    af_arena_free(&arena);
    af_client_close(client);
    return status;
}

AfReply *af_cli_request(af_client *client, const AfRequest *request, af_arena *arena)
{
    af_error error;
    AfReply *reply = af_client_call(client, request, arena, &error);
    if (!reply)
        af_cli_fail("%s", error.text);
    return reply;
}

AfReply *af_cli_call(const af_cli *cli, const AfRequest *request, af_arena *arena)
{
    af_client *client = af_cli_connect(cli);
    AfReply *reply = client ? af_cli_request(client, request, arena) : NULL;
    af_client_close(client);
    return reply;
}

const AfDefinition *af_cli_definition(af_client *client, af_arena *arena)
{
    AfExport export = AF_EXPORT__INIT;
    af_error error;
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(EXPORT_WORLD, export_world, &export), arena, &error);
    return reply ? reply->definition : AF_NEW(arena, definition);
}

const AfAnswer *af_cli_ask(af_client *client, AfQuery query, AfQuestion *question, af_arena *arena,
                           int64_t *now_ms)
{
    AF_APPEND(arena, &query, questions) = question;
    af_error error;
    AfReply *reply = af_client_call(client, &AF_REQUEST_OF(QUERY, query, &query), arena, &error);
    const AfAnswer *answer = reply ? reply->answers->answers[0] : NULL;
    if (!answer || answer->kind_case == AF_ANSWER__KIND_ERROR) {
        af_cli_fail("%s", answer ? answer->error->message : error.text);
        return NULL;
    }
    *now_ms = (int64_t)reply->answers->time_ms;
    return answer;
}

double af_cli_seconds(void)
{
    return (double)af_steady_us() / 1e6;
}

int af_cli_ms_until(double seconds)
{
    return (int)fmin(fmax(ceil((seconds - af_cli_seconds()) * 1000), 0), INT_MAX);
}
