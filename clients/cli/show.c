/* affect show */
#include "clients/cli/cues.h"
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"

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
    if (*state->label)
        af_cli_print(stdout, " \"%s\"", state->label);
    if (*state->archetype)
        af_cli_print(stdout, " (%s)", state->archetype);
    for (size_t i = 0; i < state->n_groups; i++)
        af_cli_print(stdout, ", %s%s", i ? "" : "in ", state->groups[i]);
    printf("; %u %s", state->memories, state->memories == 1 ? "memory" : "memories");
    if (state->condition > AF_CONDITION_WELL)
        printf("; %s", AF_WORD(condition, state->condition));
    printf("; %s\n", af_seems_text(state).text);
}

static void print_mood(const AfCharacterState *state)
{
    af_table table = {0};
    af_table_mood(&table, state);
    af_table_pad(&table, state->pleasure, state->arousal, state->dominance);
    af_table_end_row(&table);
    const AfPad *rest = state->default_mood;
    if (rest) {
        af_table_cell(&table, AF_DIM, "at rest");
        af_table_pad(&table, rest->pleasure, rest->arousal, rest->dominance);
        af_table_end_row(&table);
    }
    const AfPad *shift = state->mood_shift;
    if (shift) {
        af_table_cell(&table, AF_DIM, "concerns add");
        af_table_pad(&table, shift->pleasure, shift->arousal, shift->dominance);
    }
    af_table_section(&table, "Mood");
}

static void print_feelings(const AfCharacterState *state, const char *toward, int64_t now_ms,
                           af_arena *arena)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_feelings; i++) {
        const AfFeeling *feeling = state->feelings[i];
        uint64_t left_ms = (uint64_t)AF_GREATER(feeling->ends_ms - now_ms, 0);
        af_table_emotion(&table, feeling->emotion, feeling->intensity);
        AF_TABLE_ADDF(&table, AF_DIM, "%s%s left", feeling->concern ? "concern, " : "",
                      af_span_text(left_ms).text);
        if (*feeling->toward)
            add_named(&table, "toward ", feeling->toward);
        else
            add_named(&table, "by ", feeling->by);
        add_named(&table, "cause: ", feeling->cause);
        add_named(&table, "fact: ", feeling->fact);
        af_table_end_row(&table);
    }
    if (!state->n_feelings)
        af_table_cell(&table, AF_DIM, "none");
    af_table_section(&table,
                     toward ? af_arena_printf(arena, "Feelings toward %s", toward) : "Feelings");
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
        af_table_section(&table, "Awaits");
}

static void print_anger(const AfAnger *anger, const char *toward, af_arena *arena)
{
    af_table table = {0};
    af_table_anger(&table, anger);
    if (anger->held > 0)
        AF_TABLE_ADDF(&table, AF_DIM, "anger held: %.0f of 100", anger->held);
    if (anger->aggression)
        AF_TABLE_ADDF(&table, AF_DIM, "aggression: %s", AF_WORD(aggression, anger->aggression));
    af_table_section(&table, af_arena_printf(arena, "Temper toward %s", toward));
}

static void add_belief(af_table *table, const AfBelief *belief)
{
    af_table_cell(table, AF_PLAIN, "");
    AF_TABLE_ADDF(table, AF_DIM, "believes %s = %s%s%s", belief->fact,
                  af_cli_value(&table->arena, belief->value), belief->final ? ", for good" : "",
                  belief->outdated ? " (the fact is otherwise)" : "");
    af_table_end_row(table);
}

static void print_goals(const AfCharacterState *state)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_goals; i++) {
        const AfGoalState *goal = state->goals[i];
        af_table_cell(&table, AF_PLAIN, goal->name);
        AF_TABLE_ADDF(&table, AF_PLAIN, "wants %s", goal->want);
        AF_TABLE_ADDF(&table, AF_PLAIN, "importance %.2f", goal->importance);
        if (goal->loss > 0)
            AF_TABLE_ADDF(&table, AF_RED, "loss %.2f", goal->loss);
        else
            af_table_cell(&table, AF_GREEN, "no loss");
        af_table_end_row(&table);
        for (size_t k = 0; k < goal->n_beliefs; k++)
            add_belief(&table, goal->beliefs[k]);
    }
    if (state->n_goals)
        af_table_section(&table, "Goals");
}

static void add_thought(af_table *table, const AfThought *thought, const char *label)
{
    af_table_cell(table, AF_DIM, label);
    af_table_thought(table, thought);
    AF_TABLE_ADDF(table, AF_DIM, "activation %s", af_signed_text(thought->activation).text);
    af_table_end_row(table);
}

static void print_mind(const AfCharacterState *state)
{
    af_table table = {0};
    if (state->attention)
        add_thought(&table, state->attention, "focus");
    for (size_t i = 0; i < state->n_in_mind; i++)
        add_thought(&table, state->in_mind[i], i ? "" : "working memory");
    if (table.cells.count)
        af_table_section(&table, "In mind");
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
        af_table_cell(&table, AF_PLAIN, traits[i].name);
        af_table_cell(&table, AF_PLAIN, af_signed_text(traits[i].value).text);
        af_table_end_row(&table);
    }
    af_table_section(&table, "Personality");
}

static void add_opinion(af_table *table, const char *of, float opinion)
{
    af_table_cell(table, AF_PLAIN, of);
    af_table_signed(table, opinion);
    af_table_end_row(table);
}

static void print_opinions(const AfCharacterState *state, const char *toward)
{
    af_table table = {0};
    if (toward)
        add_opinion(&table, toward, state->opinion);
    for (size_t i = 0; !toward && i < state->n_opinions; i++)
        add_opinion(&table, state->opinions[i]->of, state->opinions[i]->opinion);
    if (table.cells.count)
        af_table_section(&table, toward ? "Opinion" : "Strongest opinions");
}

static void print_relationship(const AfRelationship *is, const char *toward, af_arena *arena)
{
    af_table table = {0};
    add_opinion(&table, "trust", is->trust);
    add_opinion(&table, "respect", is->respect);
    add_opinion(&table, "attraction", is->attraction);
    add_opinion(&table, "attachment", is->attachment);
    add_opinion(&table, "familiarity", is->familiarity);
    af_table_section(&table, af_arena_printf(arena, "Relationship with %s: %s%s%s", toward, is->tie,
                                             *is->tie ? ", " : "", is->stage));
}

static void print_ties(const AfCharacterState *state)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_ties; i++) {
        af_table_cell(&table, AF_PLAIN, state->ties[i]->to);
        af_table_cell(&table, AF_PLAIN, state->ties[i]->kind);
        af_table_end_row(&table);
    }
    if (state->n_ties)
        af_table_section(&table, "Ties");
}

static void print_outputs(const AfCharacterState *state)
{
    af_table table = {0};
    for (size_t i = 0; i < state->n_outputs; i++) {
        af_table_cell(&table, AF_PLAIN, state->outputs[i]->name);
        af_table_output(&table, state->outputs[i]);
        af_table_end_row(&table);
    }
    if (state->n_outputs)
        af_table_section(&table, "Outputs");
}

static void print_cues(const AfCues *cues)
{
    af_table table = {0};
    af_table_cue_rows(&table, cues);
    af_table_section(&table, "Cues");
}

static int show(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_WHO;
    question.who = cli->arguments[0];
    question.toward = cli->argument_count > 1 ? cli->arguments[1] : NULL;
    AfQuery query = AF_QUERY__INIT;
    query.detail = AF_DETAIL_FULL;
    query.cues = af_cli_option(cli, "cues") != NULL;
    query.n_outputs = af_cli_names(cli, "output", arena, &query.outputs);
    if (question.toward && !query.n_outputs) {
        const AfDefinition *world = af_cli_definition(client, arena);
        for (size_t i = 0; i < world->n_outputs; i++)
            AF_APPEND(arena, &query, outputs) = world->outputs[i]->key;
    }
    int64_t now_ms;
    const AfAnswer *answer = af_cli_ask(client, query, &question, arena, &now_ms);
    if (!answer)
        return AF_EXIT_FAILED;
    const AfCharacterState *state = answer->state;
    if (cli->json) {
        af_cli_json(&state->base);
        return AF_EXIT_DONE;
    }
    print_heading(state);
    print_mood(state);
    print_feelings(state, question.toward, now_ms, arena);
    if (state->anger)
        print_anger(state->anger, question.toward, arena);
    print_prospects(state);
    print_goals(state);
    print_mind(state);
    print_opinions(state, question.toward);
    if (state->relationship)
        print_relationship(state->relationship, question.toward, arena);
    else
        print_ties(state);
    print_outputs(state);
    if (state->cues)
        print_cues(state->cues);
    if (state->personality)
        print_personality(state->personality);
    return AF_EXIT_DONE;
}

const af_verb af_verb_show = {
    .name = "show",
    .summary = "print how one character feels, and what it thinks of others",
    .usage = "WHO [TOWARD] [--output NAME]... [--cues] [--at TIME]",
    .details = "With TOWARD: only the feelings toward that name, the temper toward it, the\n"
               "opinion of it, the relationship, and the world's outputs for the two.",
    .example = "affect show ann\naffect show ann bob --json",
    .options = {{"output", "NAME", "show this output, and not all; may be repeated"},
                {"cues", NULL, "add the cues for face, posture and voice"},
                AF_OPTION_AT},
    .arguments_min = 1,
    .arguments_max = 2,
    .run_connected = show,
};
