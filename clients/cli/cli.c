/* A verb's options, its way to the daemon, and its clock. */
#include "clients/cli/cli.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "clients/cli/moment.h"
#include "clients/cli/os/os.h"
#include "proto/forms/scalar.h"

enum { CHUNK_BYTES = 1 << 16 };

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

int af_cli_read(FILE *file, size_t bytes_max, af_buffer *bytes)
{
    while (!feof(file) && !ferror(file) && bytes->size <= bytes_max)
        bytes->size += fread(af_buffer_reserve(bytes, CHUNK_BYTES), 1, CHUNK_BYTES, file);
    return ferror(file) ? errno : 0;
}

static int read_input(size_t bytes_max, af_buffer *bytes)
{
    for (ptrdiff_t size = 1; size && bytes->size <= bytes_max; bytes->size += (size_t)size)
        if ((size = af_os_read_input(af_buffer_reserve(bytes, CHUNK_BYTES), CHUNK_BYTES)) < 0)
            return errno;
    return 0;
}

int af_cli_read_file(const char *path, size_t bytes_max, af_buffer *bytes)
{
    if (strcmp(path, "-") == 0)
        return read_input(bytes_max, bytes);
    FILE *file = fopen(path, "rb");
    int failure = file ? af_cli_read(file, bytes_max, bytes) : errno;
    if (file)
        fclose(file);
    /* Windows says of a folder that permission is denied. */
    return failure && af_os_is_folder(path, &(af_folder_id){0}) ? EISDIR : failure;
}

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
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int af_cli_ms_until(double seconds)
{
    return (int)fmin(fmax(ceil((seconds - af_cli_seconds()) * 1000), 0), INT_MAX);
}
