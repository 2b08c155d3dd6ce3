/* affect describe */
#include <string.h>

#include "clients/cli/cues.h"
#include "clients/cli/files/source.h"
#include "clients/cli/moment.h"
#include "proto/forms/write.h"

static int print_built_in(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_BUILT_IN;
    question.built_in = true;
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    if (!af_cli_option(cli, "phrases"))
        answer->built_in->n_phrases = 0;
    if (!af_cli_option(cli, "tables"))
        answer->built_in->model = NULL;
    af_source_print(af_write_message(arena, &answer->built_in->base), cli->json);
    return AF_EXIT_DONE;
}

static int print_cues(const af_cli *cli, af_client *client, AfQuestion *question, af_arena *arena)
{
    AfQuery query = AF_QUERY__INIT;
    query.cues = true;
    question->kind_case = AF_QUESTION__KIND_WHO;
    question->who = cli->arguments[0];
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, query, question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    const AfCues *cues = answer->state->cues;
    if (cli->json) {
        af_cli_json(&cues->base);
        return AF_EXIT_DONE;
    }
    af_grid grid = {0};
    af_grid_cue_rows(&grid, cues);
    af_grid_finish(&grid);
    return AF_EXIT_DONE;
}

static int print_words(const af_cli *cli, af_client *client, AfQuestion *question, af_arena *arena)
{
    AfDescribe *asked = question->describe = AF_NEW(arena, describe);
    question->kind_case = AF_QUESTION__KIND_DESCRIBE;
    asked->who = cli->arguments[0];
    asked->long_form = af_cli_option(cli, "long") != NULL;
    asked->ratings = af_cli_option(cli, "ratings") != NULL;
    if (!af_cli_count(cli, "max-bytes", 2, UINT32_MAX, &asked->max_bytes))
        return AF_EXIT_USAGE;
    asked->max_bytes -= asked->max_bytes && !cli->json; /* For the last line's end. */
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, (AfQuery)AF_QUERY__INIT, question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    char *text = answer->description->text;
    if (cli->json)
        af_cli_json(&answer->description->base);
    else if (!*text && answer->description->omitted)
        return af_cli_fail("no whole sentence fits in %s bytes; raise --max-bytes",
                           af_cli_option(cli, "max-bytes"));
    while (text && !cli->json)
        af_cli_line(stdout, "%s", strsep(&text, "\n"));
    return AF_EXIT_DONE;
}

static int describe(const af_cli *cli, af_client *client, af_arena *arena)
{
    bool built_in = af_cli_option(cli, "phrases") || af_cli_option(cli, "tables"),
         shapes_words = af_cli_option(cli, "long") || af_cli_option(cli, "ratings") ||
                        af_cli_option(cli, "max-bytes"),
         cues = af_cli_option(cli, "cues") != NULL;
    if (built_in && (cli->argument_count || shapes_words || cues || cli->at.kind_case))
        return af_cli_misuse(cli, "--phrases and --tables take no character and no other option");
    if (built_in)
        return print_built_in(cli, client, arena);
    if (!cli->argument_count)
        return af_cli_misuse(cli, "describe lacks an argument");
    if (cues && shapes_words)
        return af_cli_misuse(
            cli, "--cues prints numbers, so it takes no --long, --ratings or --max-bytes");
    AfQuestion question = AF_QUESTION__INIT;
    if (cli->argument_count > 1 && !*(question.toward = cli->arguments[1]))
        return af_cli_misuse(cli, "OF is empty; give a name, or leave it out");
    return (cues ? print_cues : print_words)(cli, client, &question, arena);
}

const af_verb af_verb_describe = {
    .name = "describe",
    .summary = "ask a character how it feels, in words or as expression cues",
    .usage = "WHO [OF] [--long] [--ratings] [--max-bytes N] [--at TIME]\n"
             "WHO [OF] --cues [--at TIME]\n[--phrases] [--tables]",
    .details = "With OF: how it feels about that name. A world's `phrases` replace or translate\n"
               "the words. The long form is for a prompt; every name in it is quoted and escaped.\n"
               "With --json, it also comes as data.",
    .example = "affect describe baker p1\naffect describe baker p1 --long --max-bytes 600\n"
               "affect describe --phrases > phrases.yaml",
    .options = {{"long", NULL, "add personality, concerns, goals and the history that matters"},
                {"ratings", NULL, "speak in hedged ratings of liking, usefulness and threat"},
                {"max-bytes", "N", "leave out the least important sentences, to fit"},
                {"cues", NULL, "print the cues for its face, posture and voice"},
                {"phrases", NULL, "print the built-in phrases, as part of a world file"},
                {"tables", NULL, "print the built-in constants and tables of cues and anger"},
                AF_OPTION_AT},
    .arguments_max = 2,
    .run_connected = describe,
};
