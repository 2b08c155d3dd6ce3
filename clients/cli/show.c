/* affect show */
#include "clients/cli/table.h"

static void print_section(af_table *table, const char *title)
{
    printf("\n%s%s%s\n", af_cli_colour(AF_BOLD), title, af_cli_colour(AF_PLAIN));
    table->indent = 2;
    af_table_print(table);
    af_table_free(table);
}

/* An empty cell if there is no name. */
static void add_named(af_table *table, const char *label, const char *name)
{
    AF_TABLE_ADDF(table, AF_PLAIN, "%s%s", *name ? label : "", name);
}

static void print_heading(const AfCharacterState *state)
{
    fputs(af_cli_colour(AF_BOLD), stdout);
    af_cli_print(stdout, "%s", state->name);
    fputs(af_cli_colour(AF_PLAIN), stdout);
    if (*state->archetype)
        af_cli_print(stdout, " (%s)", state->archetype);
    for (size_t i = 0; i < state->n_groups; i++)
        af_cli_print(stdout, ", %s%s", i ? "" : "in ", state->groups[i]);
    putchar('\n');
}

static void print_mood(const AfCharacterState *state)
{
    af_table table = {0};
    af_table_mood(&table, state);
    af_table_pad(&table, state->pleasure, state->arousal, state->dominance);
    af_table_end_row(&table);
    const AfPad *rest = state->default_mood;
    if (rest) {
        af_table_add(&table, AF_DIM, "at rest");
        af_table_pad(&table, rest->pleasure, rest->arousal, rest->dominance);
    }
    print_section(&table, "Mood");
}

static void print_feelings(const AfCharacterState *state, const char *toward, uint64_t now_ms,
                           af_arena *arena)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_feelings; i++) {
        const AfFeeling *feeling = state->feelings[i];
        uint64_t left_ms = feeling->ends_ms - AF_LESSER(now_ms, feeling->ends_ms);
        af_table_emotion(&table, feeling->emotion, feeling->intensity);
        AF_TABLE_ADDF(&table, AF_DIM, "%s left", af_span_text(left_ms).text);
        if (*feeling->toward)
            add_named(&table, "toward ", feeling->toward);
        else
            add_named(&table, "by ", feeling->by);
        add_named(&table, "cause: ", feeling->cause);
        af_table_end_row(&table);
    }
    if (!state->n_feelings)
        af_table_add(&table, AF_DIM, "none");
    print_section(&table,
                  toward ? af_cli_safe(arena, af_arena_printf(arena, "Feelings toward %s", toward))
                         : "Feelings");
}

static void print_prospects(const AfCharacterState *state)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_prospects; i++) {
        const AfProspect *prospect = state->prospects[i];
        af_table_emotion(&table, prospect->emotion, prospect->strength);
        add_named(&table, "by ", prospect->by);
        add_named(&table, "cause: ", prospect->cause);
        af_table_end_row(&table);
    }
    if (state->n_prospects)
        print_section(&table, "Awaits");
}

static void print_personality(const AfPersonality *personality)
{
    const struct {
        const char *name;
        float value;
    } traits[] = {{"openness", personality->openness},
                  {"conscientiousness", personality->conscientiousness},
                  {"extraversion", personality->extraversion},
                  {"agreeableness", personality->agreeableness},
                  {"neuroticism", personality->neuroticism}};
    af_table table = {0};
    for (size_t i = 0; i < AF_COUNT(traits); i++) {
        af_table_add(&table, AF_PLAIN, traits[i].name);
        af_table_add(&table, AF_PLAIN, af_signed_text(traits[i].value).text);
        af_table_end_row(&table);
    }
    print_section(&table, "Personality");
}

static int print_answer(const af_cli *cli, const AfAnswers *answers, const char *toward,
                        af_arena *arena)
{
    const AfAnswer *answer = answers->answers[0];
    if (answer->kind_case == AF_ANSWER__KIND_ERROR)
        return af_cli_fail("%s", answer->error->message);
    const AfCharacterState *state = answer->state;
    if (cli->json) {
        af_cli_json(&state->base);
        return AF_EXIT_DONE;
    }
    print_heading(state);
    print_mood(state);
    print_feelings(state, toward, answers->time_ms, arena);
    print_prospects(state);
    if (state->personality)
        print_personality(state->personality);
    return AF_EXIT_DONE;
}

static int run(const af_cli *cli)
{
    af_arena arena = {0};
    AfQuestion *question = AF_NEW(&arena, question);
    question->kind_case = AF_QUESTION__KIND_WHO;
    question->who = cli->arguments[0];
    question->toward = cli->argument_count > 1 ? cli->arguments[1] : NULL;
    AfQuery query = AF_QUERY__INIT;
    query.detail = AF_DETAIL_FULL;
    AF_APPEND(&arena, &query, questions) = question;
    AfReply *reply = af_cli_call(cli, &AF_REQUEST_OF(QUERY, query, &query), &arena);
    int status =
        reply ? print_answer(cli, reply->answers, question->toward, &arena) : AF_EXIT_FAILED;
    af_arena_free(&arena);
    return status;
}

const af_verb af_verb_show = {
    .name = "show",
    .summary = "print how one character feels, and why",
    .usage = "WHO [TOWARD]",
    .details = "With TOWARD, only the feelings toward that name count.",
    .example = "affect show ann\naffect show ann bob --json",
    .arguments_min = 1,
    .arguments_max = 2,
    .run = run,
};
