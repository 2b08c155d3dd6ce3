/* affect list */
#include <string.h>

#include "clients/cli/counts.h"
#include "clients/cli/cues.h"
#include "clients/cli/moment.h"
#include "clients/cli/readings.h"
#include "proto/wire/limits.h"

enum { OUTPUT_COLUMNS_MAX = AF_COLUMNS_MAX - 12 };

static bool has_labels(const AfListing *listing)
{
    bool any = false;
    for (size_t i = 0; i < listing->n_characters; i++)
        any |= *listing->characters[i]->label;
    return any;
}

static void add_stage(af_grid *grid, const AfRelationship *is)
{
    if (is && *is->tie)
        AF_GRID_ADDF(grid, AF_PLAIN, "%s (%s)", is->stage, is->tie);
    else
        af_grid_cell(grid, AF_PLAIN, is ? is->stage : "");
}

static void add_grievance(af_grid *grid, const AfGrievance *grievance)
{
    af_buffer text = {0};
    af_anger_words(&text, grievance->anger);
    if (grievance->felt > 0)
        af_buffer_printf(&text, ", feels %.2f", grievance->felt);
    AF_GRID_ADDF(grid, AF_RED, "%s: %s", *grievance->toward ? grievance->toward : "(nobody)",
                 (char *)text.bytes);
    af_buffer_free(&text);
}

static void print_table(const AfList *list, const AfListing *listing)
{
    af_grid grid = {0};
    af_grid_cell(&grid, AF_DIM, "NAME");
    bool labelled = has_labels(listing);
    if (labelled)
        af_grid_cell(&grid, AF_DIM, "LABEL");
    if (list->rank_by)
        af_grid_cell(&grid, AF_DIM, "RANK");
    if (list->angry)
        af_grid_cell(&grid, AF_DIM, "ANGRIEST AT");
    for (size_t i = 0; i < list->n_outputs; i++)
        af_grid_cell(&grid, AF_DIM, list->outputs[i]);
    if (list->toward)
        af_grid_cell(&grid, AF_DIM, "OPINION");
    const char *titles[] = {"SEEMS",
                            "MOOD",
                            "",
                            "FEELS",
                            "",
                            list->toward ? "STAGE" : NULL,
                            list->cues ? "CUES" : NULL};
    for (size_t i = 0; i < AF_COUNT(titles); i++)
        if (titles[i])
            af_grid_cell(&grid, AF_DIM, titles[i]);
    af_grid_end_row(&grid);
    for (size_t i = 0; i < listing->n_characters; i++) {
        const AfCharacterState *state = listing->characters[i];
        af_grid_cell(&grid, AF_BOLD, state->name);
        if (labelled)
            af_grid_cell(&grid, AF_PLAIN, state->label);
        if (list->rank_by)
            AF_GRID_ADDF(&grid, AF_PLAIN, "%.6g", state->rank);
        if (state->grievance)
            add_grievance(&grid, state->grievance);
        for (size_t k = 0; k < state->n_outputs; k++)
            af_grid_output(&grid, state->outputs[k]);
        if (list->toward)
            af_grid_cell(&grid, AF_PLAIN, af_signed_text(state->opinion).text);
        af_grid_affect(&grid, state);
        if (list->toward)
            add_stage(&grid, state->relationship);
        if (state->cues)
            af_grid_cues(&grid, state->cues);
        af_grid_end_row(&grid);
    }
    af_grid_finish(&grid);
}

/* One array, written a character at a time. */
static void print_json(const AfListing *listing)
{
    puts("[");
    for (size_t i = 0; i < listing->n_characters; i++) {
        putchar(i ? ',' : ' ');
        listing->characters[i]->has_sort_key_case = 0; /* It was needed only for sorting. */
        af_cli_json(&listing->characters[i]->base);
    }
    puts("]");
}

/* The other rows are still of use, so they have been printed. */
static int report_failed_output(const AfListing *listing)
{
    fflush(stdout);
    for (size_t i = 0; i < listing->n_characters; i++) {
        const AfCharacterState *state = listing->characters[i];
        for (size_t k = 0; k < state->n_outputs; k++)
            if (state->outputs[k]->error)
                return af_cli_fail("%s has no %s: %s", state->name, state->outputs[k]->name,
                                   state->outputs[k]->error->message);
    }
    return AF_EXIT_DONE;
}

static int report_refusal(const AfList *list, const af_error *error, af_arena *arena)
{
    const AfError *refusal = af_error_to_message(error, arena);
    bool ranks = refusal->n_path && strcmp(refusal->path[0], "rank_by") == 0;
    return af_cli_fail_in(ranks ? list->rank_by : list->where, refusal);
}

static int list_characters(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfList list = AF_LIST__INIT;
    list.group = cli->argument_count ? cli->arguments[0] : NULL;
    list.toward = (char *)af_cli_option(cli, "toward");
    list.detail = cli->json || list.toward ? AF_DETAIL_LEVELS : AF_DETAIL_BRIEF;
    list.n_outputs = af_cli_names(cli, "output", arena, &list.outputs);
    if (!cli->json && list.n_outputs > OUTPUT_COLUMNS_MAX)
        return af_cli_misuse(cli, "a table has room for %d outputs; use --json",
                             OUTPUT_COLUMNS_MAX);
    uint32_t limit = UINT32_MAX;
    if (!af_cli_count(cli, "limit", 1, AF_BATCH_MAX, &limit))
        return AF_EXIT_USAGE;
    list.count_only = af_cli_option(cli, "count") != NULL;
    if (list.count_only && (list.n_outputs || af_cli_option(cli, "cues") ||
                            af_cli_option(cli, "rank-by") || af_cli_option(cli, "limit")))
        return af_cli_misuse(cli, "--count prints no rows, so it takes no --output, --cues, "
                                  "--rank-by or --limit");
    list.angry = af_cli_option(cli, "angry") != NULL;
    list.cues = af_cli_option(cli, "cues") != NULL;
    list.search = (char *)af_cli_option(cli, "search");
    list.where = (char *)af_cli_option(cli, "where");
    list.rank_by = (char *)af_cli_option(cli, "rank-by");
    if ((list.where && !*list.where) || (list.rank_by && !*list.rank_by))
        return af_cli_misuse(cli, "the expression is empty");
    list.sorted = list.search || list.rank_by || list.angry;
    /* The first N of the world are among the first N of each page, so pages need be no longer. */
    if (list.sorted)
        list.limit = AF_LESSER(limit, AF_BATCH_MAX);
    af_error error;
    AfListing *listing = af_client_list(client, &list, arena, &error);
    if (!listing)
        return report_refusal(&list, &error, arena);
    if (list.count_only) {
        af_counts_print(listing, !list.group && listing->matched == listing->examined, cli->json);
        return AF_EXIT_DONE;
    }
    af_listing_sort(listing);
    listing->n_characters = AF_LESSER(listing->n_characters, limit);
    if (cli->json)
        print_json(listing);
    else
        print_table(&list, listing);
    return report_failed_output(listing);
}

const af_verb af_verb_list = {
    .name = "list",
    .summary = "print every character's demeanour, mood and strongest emotion",
    .usage = "[GROUP] [--toward NAME] [--output NAME]... [--cues] [--at TIME]\n"
             "[GROUP] [--search TEXT] [--where 'EXPR'] [--angry] [--rank-by 'EXPR'] [--limit N]\n"
             "[GROUP] [--search TEXT] [--where 'EXPR'] [--angry] --count",
    .details = "In EXPR, `self` is each character and `other` is --toward.",
    .example = "affect list guards --json\naffect list traders --toward p1 --output price\n"
               "affect list --toward p1 --rank-by 'anger(self, other)' --limit 10",
    .options = {{"toward", "NAME",
                 "add opinion and stage for this name; count only feelings toward it"},
                {"output", "NAME", "add one of the world's outputs; may be repeated"},
                {"cues", NULL, "add the cues for face, posture and voice"},
                {"search", "TEXT",
                 "only those with this in their name or label, in any letter case"},
                {"where", "EXPR", "only those for whom this is true"},
                {"angry", NULL, "only those angry at anyone, or at --toward; the angriest first"},
                {"count", NULL, "print how many there are, by demeanour, mood and group"},
                {"rank-by", "EXPR", "order them by this number, highest first"},
                {"limit", "N", "print only the first N"},
                AF_OPTION_AT},
    .arguments_max = 1,
    .run_connected = list_characters,
};
