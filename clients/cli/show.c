/* affect show */
#include "clients/cli/cues.h"
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"

/* An empty cell if there is no name. */
static void add_named(af_grid *grid, const char *label, const char *name)
{
    AF_GRID_ADDF(grid, AF_PLAIN, "%s%s", *name ? label : "", name);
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
    af_grid grid = {0};
    af_grid_mood(&grid, state);
    af_grid_pad(&grid, state->pleasure, state->arousal, state->dominance);
    af_grid_end_row(&grid);
    const AfPad *rest = state->default_mood;
    if (rest) {
        af_grid_cell(&grid, AF_DIM, "at rest");
        af_grid_pad(&grid, rest->pleasure, rest->arousal, rest->dominance);
        af_grid_end_row(&grid);
    }
    const AfPad *shift = state->mood_shift;
    if (shift) {
        af_grid_cell(&grid, AF_DIM, "concerns add");
        af_grid_pad(&grid, shift->pleasure, shift->arousal, shift->dominance);
    }
    af_grid_section(&grid, "Mood");
}

static void print_feelings(const AfCharacterState *state, const char *toward, int64_t now_ms,
                           af_arena *arena)
{
    af_grid grid = {0};
    for (size_t i = 0; i < state->n_feelings; i++) {
        const AfFeeling *feeling = state->feelings[i];
        uint64_t left_ms = (uint64_t)AF_GREATER(feeling->ends_ms - now_ms, 0);
        af_grid_emotion(&grid, feeling->emotion, feeling->intensity);
        AF_GRID_ADDF(&grid, AF_DIM, "%s%s left", feeling->concern ? "concern, " : "",
                     af_span_text(left_ms).text);
        if (*feeling->toward)
            add_named(&grid, "toward ", feeling->toward);
        else
            add_named(&grid, "by ", feeling->by);
        add_named(&grid, "cause: ", feeling->cause);
        add_named(&grid, "fact: ", feeling->fact);
        af_grid_end_row(&grid);
    }
    if (!state->n_feelings)
        af_grid_cell(&grid, AF_DIM, "none");
    af_grid_section(&grid,
                    toward ? af_arena_printf(arena, "Feelings toward %s", toward) : "Feelings");
}

static void print_prospects(const AfCharacterState *state)
{
    af_grid grid = {0};
    for (size_t i = 0; i < state->n_prospects; i++) {
        const AfProspect *prospect = state->prospects[i];
        af_grid_emotion(&grid, prospect->emotion, prospect->strength);
        add_named(&grid, "by ", prospect->by);
        add_named(&grid, "cause: ", prospect->cause);
        af_grid_end_row(&grid);
    }
    if (state->n_prospects)
        af_grid_section(&grid, "Awaits");
}

static void print_anger(const AfAnger *anger, const char *toward, af_arena *arena)
{
    af_grid grid = {0};
    af_grid_anger(&grid, anger);
    if (anger->held > 0)
        AF_GRID_ADDF(&grid, AF_DIM, "anger held: %.0f of 100", anger->held);
    if (anger->aggression)
        AF_GRID_ADDF(&grid, AF_DIM, "aggression: %s", AF_WORD(aggression, anger->aggression));
    af_grid_section(&grid, af_arena_printf(arena, "Temper toward %s", toward));
}

static void add_belief(af_grid *grid, const AfBelief *belief)
{
    af_grid_cell(grid, AF_PLAIN, "");
    AF_GRID_ADDF(grid, AF_DIM, "believes %s = %s%s%s", belief->fact,
                 af_cli_value(&grid->arena, belief->value), belief->final ? ", for good" : "",
                 belief->outdated ? " (the fact is otherwise)" : "");
    af_grid_end_row(grid);
}

static void print_goals(const AfCharacterState *state)
{
    af_grid grid = {0};
    for (size_t i = 0; i < state->n_goals; i++) {
        const AfGoalState *goal = state->goals[i];
        af_grid_cell(&grid, AF_PLAIN, goal->name);
        AF_GRID_ADDF(&grid, AF_PLAIN, "wants %s", goal->want);
        AF_GRID_ADDF(&grid, AF_PLAIN, "importance %.2f", goal->importance);
        if (goal->loss > 0)
            AF_GRID_ADDF(&grid, AF_RED, "loss %.2f", goal->loss);
        else
            af_grid_cell(&grid, AF_GREEN, "no loss");
        af_grid_end_row(&grid);
        for (size_t k = 0; k < goal->n_beliefs; k++)
            add_belief(&grid, goal->beliefs[k]);
    }
    if (state->n_goals)
        af_grid_section(&grid, "Goals");
}

static void add_thought(af_grid *grid, const AfThought *thought, const char *label)
{
    af_grid_cell(grid, AF_DIM, label);
    af_grid_thought(grid, thought);
    AF_GRID_ADDF(grid, AF_DIM, "activation %s", af_signed_text(thought->activation).text);
    af_grid_end_row(grid);
}

static void print_mind(const AfCharacterState *state)
{
    af_grid grid = {0};
    if (state->attention)
        add_thought(&grid, state->attention, "focus");
    for (size_t i = 0; i < state->n_in_mind; i++)
        add_thought(&grid, state->in_mind[i], i ? "" : "working memory");
    if (grid.cells.count)
        af_grid_section(&grid, "In mind");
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
    af_grid grid = {0};
    for (size_t i = 0; i < AF_COUNT(traits); i++) {
        af_grid_cell(&grid, AF_PLAIN, traits[i].name);
        af_grid_cell(&grid, AF_PLAIN, af_signed_text(traits[i].value).text);
        af_grid_end_row(&grid);
    }
    af_grid_section(&grid, "Personality");
}

static void add_opinion(af_grid *grid, const char *of, float opinion)
{
    af_grid_cell(grid, AF_PLAIN, of);
    af_grid_signed(grid, opinion);
    af_grid_end_row(grid);
}

static void print_opinions(const AfCharacterState *state, const char *toward)
{
    af_grid grid = {0};
    if (toward)
        add_opinion(&grid, toward, state->opinion);
    for (size_t i = 0; !toward && i < state->n_opinions; i++)
        add_opinion(&grid, state->opinions[i]->of, state->opinions[i]->opinion);
    if (grid.cells.count)
        af_grid_section(&grid, toward ? "Opinion" : "Strongest opinions");
}

static void print_relationship(const AfRelationship *is, const char *toward, af_arena *arena)
{
    af_grid grid = {0};
    add_opinion(&grid, "trust", is->trust);
    add_opinion(&grid, "respect", is->respect);
    add_opinion(&grid, "attraction", is->attraction);
    add_opinion(&grid, "attachment", is->attachment);
    add_opinion(&grid, "familiarity", is->familiarity);
    af_grid_section(&grid, af_arena_printf(arena, "Relationship with %s: %s%s%s", toward, is->tie,
                                           *is->tie ? ", " : "", is->stage));
}

static void print_ties(const AfCharacterState *state)
{
    af_grid grid = {0};
    for (size_t i = 0; i < state->n_ties; i++) {
        af_grid_cell(&grid, AF_PLAIN, state->ties[i]->to);
        af_grid_cell(&grid, AF_PLAIN, state->ties[i]->kind);
        af_grid_end_row(&grid);
    }
    if (state->n_ties)
        af_grid_section(&grid, "Ties");
}

static void print_outputs(const AfCharacterState *state)
{
    af_grid grid = {0};
    for (size_t i = 0; i < state->n_outputs; i++) {
        af_grid_cell(&grid, AF_PLAIN, state->outputs[i]->name);
        af_grid_output(&grid, state->outputs[i]);
        af_grid_end_row(&grid);
    }
    if (state->n_outputs)
        af_grid_section(&grid, "Outputs");
}

static void print_cues(const AfCues *cues)
{
    af_grid grid = {0};
    af_grid_cue_rows(&grid, cues);
    af_grid_section(&grid, "Cues");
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
