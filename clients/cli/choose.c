/* affect choose */
#include <string.h>

#include "clients/cli/grid.h"

static void add_outcome(af_grid *grid, const AfWeighedOutcome *outcome, bool alone)
{
    af_grid_cell(grid, *outcome->if_ ? AF_PLAIN : AF_DIM,
                 *outcome->if_ ? outcome->if_
                 : alone       ? "for sure"
                               : "unnamed");
    AF_GRID_ADDF(grid, AF_PLAIN, "%.2f", outcome->chance);
    AF_GRID_ADDF(grid, AF_PLAIN, "%.2f", outcome->judged);
    AF_GRID_ADDF(grid, AF_PLAIN, "%.2f", outcome->value);
}

static void print_options(const AfChoice *choice)
{
    af_grid grid = {.flush_right = {false, true, false, true, true, true}};
    af_grid_titles(
        &grid, (const char *[]){"OPTION", "WORTH", "OUTCOME", "CHANCE", "JUDGED", "VALUE", NULL});
    for (size_t i = 0; i < choice->n_options; i++) {
        const AfWeighedOption *option = choice->options[i];
        af_colour colour = strcmp(option->name, choice->option) == 0 ? AF_GREEN : AF_PLAIN;
        af_grid_cell(&grid, colour, option->name);
        AF_GRID_ADDF(&grid, colour, "%.2f", option->worth);
        for (size_t k = 0; k < option->n_outcomes; k++) {
            if (k) {
                af_grid_end_row(&grid);
                af_grid_cell(&grid, AF_PLAIN, "");
                af_grid_cell(&grid, AF_PLAIN, "");
            }
            add_outcome(&grid, option->outcomes[k], option->n_outcomes == 1);
        }
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

static int choose(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfChoose asked = AF_CHOOSE__INIT;
    asked.who = cli->arguments[0];
    asked.decision = cli->arguments[1];
    asked.in_mind = af_cli_option(cli, "in-mind") != NULL;
    AfQuestion question = AF_QUESTION__INIT;
    question.kind_case = AF_QUESTION__KIND_CHOOSE;
    question.choose = &asked;
    question.toward = cli->argument_count > 2 ? cli->arguments[2] : NULL;
    const AfAnswer *answer =
        af_cli_ask(client, (AfQuery)AF_QUERY__INIT, &question, arena, &(int64_t){0});
    if (!answer)
        return AF_EXIT_FAILED;
    if (cli->json) {
        af_cli_json(&answer->choice->base);
        return AF_EXIT_DONE;
    }
    af_cli_line(stdout, "%s would choose %s", asked.who, answer->choice->option);
    putchar('\n');
    print_options(answer->choice);
    return AF_EXIT_DONE;
}

const af_verb af_verb_choose = {
    .name = "choose",
    .summary = "print which option a character would take, and how it weighs each",
    .usage = "WHO DECISION [OTHER] [--in-mind]",
    .details =
        "CHANCE is as the world has it, and JUDGED as the character's mood has it. OTHER is\n"
        "the `other` of the decision's expressions. Asking changes nothing.",
    .example = "affect choose operator low_pressure\naffect choose baker give_credit p1",
    .options = {{"in-mind", NULL, "count an outcome only while its concept is in working memory"}},
    .arguments_min = 2,
    .arguments_max = 3,
    .run_connected = choose,
};
