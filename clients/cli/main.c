/* The `affect` command: finds the verb, reads its options and runs it. */
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/folders.h"
#include "clients/cli/help.h"
#include "clients/cli/moment.h"
#include "clients/cli/os/os.h"

static const af_verb *const verbs[] = {
    &af_verb_check,
    &af_verb_apply,
    &af_verb_export,
    &af_verb_import,
    &af_verb_send,
    &af_verb_eval,
    &af_verb_show,
    &af_verb_why,
    &af_verb_memories,
    &af_verb_reputation,
    &af_verb_associate,
    &af_verb_choose,
    &af_verb_describe,
    &af_verb_acts,
    &af_verb_list,
    &af_verb_watch,
    &af_verb_history,
    &af_verb_test,
    &af_verb_trace,
    &af_verb_worlds,
    &af_verb_instance,
    &af_verb_save,
    &af_verb_restore,
    &af_verb_rewind,
    &af_verb_drop,
    &af_verb_erase,
    &af_verb_digest,
    &af_verb_sync,
    &af_verb_load,
    &af_verb_record,
    &af_verb_replay,
    &af_verb_status,
    &af_verb_backup,
    &af_verb_token,
    &af_verb_cluster,
    &af_verb_mcp,
    NULL,
};

/* Those before WORLD say how to reach the daemon. */
enum { SERVER, TLS, TLS_CA, ALLOW_PLAINTEXT, WORLD, JSON, HELP, VERSION, GLOBAL_COUNT };

static const af_option globals[AF_OPTIONS_MAX] = {
    [SERVER] = {"server", "HOST:PORT",
                "the daemon, or nodes A,B; else AFFECT_SERVER, else " AF_SERVER_DEFAULT},
    [TLS] = {"tls", NULL, "connect with TLS; or AFFECT_TLS=true, or tls://HOST:PORT"},
    [TLS_CA] = {"tls-ca", "FILE", "the same, trusting only these certificates; or AFFECT_TLS_CA"},
    [ALLOW_PLAINTEXT] = {"allow-plaintext", NULL, "send the token beyond loopback without TLS"},
    [WORLD] = {"world", "NAME", "else AFFECT_WORLD; optional while the daemon has one world"},
    [JSON] = {"json", NULL, "print JSON, for programs"},
    [HELP] = {"help", NULL, "explain the command, or a verb"},
    [VERSION] = {"version", NULL, "print the version"},
};

typedef struct {
    af_cli cli;
    const char *globals[GLOBAL_COUNT];
    /* For getopt_long: the global options, then the verb's. */
    struct option options[GLOBAL_COUNT + AF_OPTIONS_MAX + 1];
    int option_count;
    af_file_names arguments; /* As they were typed. */
    af_arena arena;
} command_line;

static void add_options(command_line *line, const af_option *options)
{
    for (int i = 0; i < AF_OPTIONS_MAX && options[i].name; i++, line->option_count++)
        line->options[line->option_count] =
            (struct option){options[i].name, options[i].value ? required_argument : no_argument,
                            NULL, UCHAR_MAX + 1 + line->option_count};
}

static bool take_verb(command_line *line, const char *word)
{
    af_speller speller = {.word = word};
    for (const af_verb *const *verb = verbs; *verb; verb++) {
        if (!strcmp((*verb)->name, word)) {
            if ((*verb)->needs_linux)
                return !af_cli_fail("%s is only in the Linux command; run it there", word);
            line->cli.verb = *verb;
            add_options(line, (*verb)->options);
            return true;
        }
        af_speller_offer(&speller, (*verb)->name);
    }
    af_cli_misuse(&line->cli, "unknown verb \"%s\"%s", word, speller.hint);
    return false;
}

static void report_unknown_option(const command_line *line, char *word)
{
    word[strcspn(word, "=")] = '\0';
    af_speller speller = {.word = word};
    for (int i = 0; i < line->option_count; i++) {
        char option[64];
        snprintf(option, sizeof option, "--%s", line->options[i].name);
        af_speller_offer(&speller, option);
    }
    af_cli_misuse(&line->cli, "unknown option %s%s", word, speller.hint);
}

static bool take_option(command_line *line, int argc, char **argv)
{
    char *word = argv[optind];
    int found = getopt_long(argc, argv, "+:", line->options, NULL);
    if (found == ':' && !strchr(word, '=')) {
        af_cli_misuse(&line->cli, "%s needs a value", word);
    } else if (found == ':' || (found == '?' && optopt)) { /* MinGW's answer, and glibc's. */
        af_cli_misuse(&line->cli, "%.*s takes no value", (int)strcspn(word, "="), word);
    } else if (found == '?') {
        report_unknown_option(line, word);
    } else {
        int index = found - UCHAR_MAX - 1;
        const char *value = optarg ? optarg : "";
        if (optind < argc && af_time_is_split(value, argv[optind]))
            value = af_arena_printf(&line->arena, "%s %s", value, argv[optind++]);
        if (index < GLOBAL_COUNT)
            line->globals[index] = value;
        else
            AF_PUSH(&line->cli.given) =
                (af_given){&line->cli.verb->options[index - GLOBAL_COUNT], value};
        return true;
    }
    return false;
}

/* Only words with two dashes are options, so that "-joy(ann)" and "-" are arguments. */
static bool parse(command_line *line, int argc, char **argv)
{
    af_cli *cli = &line->cli;
    const char *mistake = af_os_quoting_mistake();
    if (mistake)
        return !af_cli_fail("%s", mistake);
    add_options(line, globals);
    for (bool options_over = false; optind < argc;) {
        char *word = argv[optind];
        if (!options_over && !strncmp(word, "--", 2) && word[2]) {
            if (!take_option(line, argc, argv))
                return false;
            continue;
        }
        optind++;
        if (!options_over && !strcmp(word, "--"))
            options_over = true;
        else if ((!options_over && !strcmp(word, "-h")) || (!cli->verb && !strcmp(word, "help")))
            line->globals[HELP] = "";
        else if (cli->verb)
            AF_APPEND(&line->arena, &line->arguments, names) = word;
        else if (!take_verb(line, word))
            return false;
    }
    return true;
}

static const char *setting(const char *option, const char *variable, const char *otherwise)
{
    const char *value = option ? option : getenv(variable);
    return value && (option || *value) ? value : otherwise;
}

static bool takes(const af_verb *verb, int global)
{
    return global == WORLD ? !verb->is_worldless : global > WORLD || !verb->is_offline;
}

static void explain(const af_verb *verb)
{
    af_option taken[AF_OPTIONS_MAX] = {0};
    for (int i = 0, count = 0; i < GLOBAL_COUNT; i++)
        if (takes(verb, i))
            taken[count++] = globals[i];
    af_help_verb(verb, taken);
}

static bool take_arguments(command_line *line)
{
    af_file_names taken = {0};
    for (size_t i = 0; i < line->arguments.n_names; i++) {
        char *word = line->arguments.names[i];
        if (!line->cli.verb->takes_files)
            AF_APPEND(&line->arena, &taken, names) = word;
        else if (!af_paths_expand(&line->arena, word, &taken))
            return !af_cli_fail("no file matches %s", word);
    }
    line->cli.argument_count = (int)taken.n_names;
    AF_APPEND(&line->arena, &taken, names) = NULL;
    line->cli.arguments = taken.names;
    return true;
}

static int run(command_line *line)
{
    af_cli *cli = &line->cli;
    const af_verb *verb = cli->verb;
    if (line->globals[VERSION]) {
        puts("affect " AF_VERSION);
        return AF_EXIT_DONE;
    }
    if (!verb) {
        af_help_command(line->globals[HELP] ? stdout : stderr, verbs, globals);
        return line->globals[HELP] ? AF_EXIT_DONE : AF_EXIT_USAGE;
    }
    if (line->globals[HELP]) {
        explain(verb);
        return AF_EXIT_DONE;
    }
    for (int i = 0; i < GLOBAL_COUNT; i++)
        if (line->globals[i] && !takes(verb, i))
            return af_cli_misuse(cli, "%s takes no --%s, since %s", verb->name, globals[i].name,
                                 i == WORLD ? "it does not work within a world that is chosen so"
                                            : "it uses no running daemon");
    if (!take_arguments(line))
        return AF_EXIT_FAILED;
    if (cli->argument_count < verb->arguments_min)
        return af_cli_misuse(cli, "%s lacks an argument", verb->name);
    if (cli->argument_count > verb->arguments_max)
        return af_cli_misuse(cli, "one argument too many: \"%s\"",
                             cli->arguments[verb->arguments_max]);
    cli->server = setting(line->globals[SERVER], "AFFECT_SERVER", AF_SERVER_DEFAULT);
    cli->world = verb->is_worldless ? "" : setting(line->globals[WORLD], "AFFECT_WORLD", "");
    cli->world_is_given = line->globals[WORLD] != NULL;
    cli->token = setting(NULL, "AFFECT_TOKEN", "");
    cli->tls = setting(line->globals[TLS] ? "true" : NULL, "AFFECT_TLS", NULL);
    cli->tls_ca = setting(line->globals[TLS_CA], "AFFECT_TLS_CA", NULL);
    cli->allow_plaintext = line->globals[ALLOW_PLAINTEXT];
    cli->json = line->globals[JSON];
    AF_EACH (given, &cli->given)
        if (strcmp(given->option->name, "at") == 0 && !af_cli_moment(cli, "at", &cli->at))
            return AF_EXIT_USAGE;
    return verb->run ? verb->run(cli) : af_cli_run_connected(cli, verb->run_connected);
}

int main(int argc, char **argv)
{
    af_os_start();
    command_line line = {0};
    int status = parse(&line, argc, argv) ? run(&line) : AF_EXIT_USAGE;
    if (status != AF_EXIT_DONE && line.globals[JSON])
        af_cli_json_failure();
    free(line.cli.given.items);
    af_arena_free(&line.arena);
    errno = 0;
    if (fflush(stdout) || ferror(stdout))
        return af_cli_fail("cannot write the output%s%s", errno ? ": " : "",
                           errno ? strerror(errno) : "");
    return status;
}
