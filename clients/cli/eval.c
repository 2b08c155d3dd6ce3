/* affect eval */

#include "clients/cli/moment.h"

static void print_terms(const AfAnswer *answer, af_arena *arena)
{
    for (size_t i = 0; i < answer->n_terms; i++) {
        const AfTerm *term = answer->terms[i];
        af_cli_line(stdout, "  %s = %s", term->text,
                    term->value ? af_cli_value(arena, term->value) : "none");
        for (size_t j = 0; j < term->n_causes; j++)
            af_cli_line(stdout, "    %s", term->causes[j]);
    }
}

static bool all_answered(const af_cli *cli, const AfAnswers *answers)
{
    bool all = true;
    for (size_t i = 0; i < answers->n_answers; i++) {
        if (answers->answers[i]->kind_case != AF_ANSWER__KIND_VALUE) {
            af_cli_fail_in(cli->arguments[i], answers->answers[i]->error);
            all = false;
        }
    }
    return all;
}

static int run(const af_cli *cli)
{
    af_arena arena = {0};
    AfQuery query = AF_QUERY__INIT;
    query.explain = af_cli_option(cli, "explain") != NULL;
    for (int i = 0; i < cli->argument_count; i++) {
        AfQuestion *question = AF_NEW(&arena, question);
        question->kind_case = AF_QUESTION__KIND_EXPRESSION;
        question->expression = cli->arguments[i];
        AF_APPEND(&arena, &query, questions) = question;
    }
    AfReply *reply = af_cli_call(cli, &AF_REQUEST_OF(QUERY, query, &query), &arena);
    /* All or nothing, so that a script never takes one line for another. */
    bool ok = reply && all_answered(cli, reply->answers);
    for (size_t i = 0; ok && i < reply->answers->n_answers; i++) {
        const AfAnswer *answer = reply->answers->answers[i];
        if (cli->json) {
            af_cli_json(&answer->base);
        } else {
            af_cli_line(stdout, "%s", af_cli_value(&arena, answer->value));
            print_terms(answer, &arena);
        }
    }
    af_arena_free(&arena);
    return ok ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_eval = {
    .name = "eval",
    .summary = "print the value of an expression",
    .usage = "'EXPR'... [--explain] [--at TIME]",
    .details = "Prints one bare value per line, all as of one instant: a number to six decimals,\n"
               "true or false, or a word. If any expression is wrong, none is printed.",
    .example = "affect eval 'anger(ann, bob)' 'mood(ann)'\n"
               "affect eval --explain 'distress(ann) > 0.5 and mood(ann) is hostile'",
    .options = {{"explain", NULL, "also show the parts of each expression, and their causes"},
                AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = AF_BATCH_MAX,
    .run = run,
};
