/* affect list */
#include "clients/cli/table.h"

enum { OUTPUT_COLUMNS_MAX = AF_COLUMNS_MAX - 6 };

static void print_table(const AfList *list, const AfListing *listing)
{
    af_table table = {0};
    af_table_add(&table, AF_DIM, "NAME");
    for (size_t i = 0; i < list->n_outputs; i++)
        af_table_add(&table, AF_DIM, list->outputs[i]);
    if (list->toward)
        af_table_add(&table, AF_DIM, "OPINION");
    af_table_titles(&table, (const char *[]){"MOOD", "", "FEELS", NULL});
    for (size_t i = 0; i < listing->n_characters; i++) {
        const AfCharacterState *state = listing->characters[i];
        af_table_add(&table, AF_BOLD, state->name);
        for (size_t k = 0; k < state->n_outputs; k++)
            af_table_output(&table, state->outputs[k]);
        if (list->toward)
            af_table_add(&table, AF_PLAIN, af_signed_text(state->opinion).text);
        af_table_affect(&table, state);
        af_table_end_row(&table);
    }
    af_table_print(&table);
    af_table_free(&table);
}

/* One array, written a character at a time. */
static void print_json(const AfListing *listing)
{
    puts("[");
    for (size_t i = 0; i < listing->n_characters; i++) {
        putchar(i ? ',' : ' ');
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

static int list_characters(const af_cli *cli, af_client *client, af_arena *arena)
{
    AfList list = AF_LIST__INIT;
    list.group = cli->argument_count ? cli->arguments[0] : NULL;
    list.detail = cli->json ? AF_DETAIL_LEVELS : AF_DETAIL_BRIEF;
    list.toward = (char *)af_cli_option(cli, "toward");
    list.n_outputs = af_cli_names(cli, "output", arena, &list.outputs);
    if (!cli->json && list.n_outputs > OUTPUT_COLUMNS_MAX)
        return af_cli_misuse(cli, "a table has room for %d outputs; use --json",
                             OUTPUT_COLUMNS_MAX);
    af_error error;
    AfListing *listing = af_client_list(client, &list, arena, &error);
    if (!listing)
        return af_cli_fail("%s", error.text);
    af_listing_sort(listing);
    if (cli->json)
        print_json(listing);
    else
        print_table(&list, listing);
    return report_failed_output(listing);
}

const af_verb af_verb_list = {
    .name = "list",
    .summary = "print every character's mood and strongest emotion",
    .usage = "[GROUP] [--toward NAME] [--output NAME]...",
    .example = "affect list guards --json\naffect list traders --toward p1 --output price",
    .options = {{"toward", "NAME",
                 "add the opinion of this name, and count only feelings toward it"},
                {"output", "NAME", "add one of the world's outputs; may be repeated"}},
    .arguments_max = 1,
    .run_connected = list_characters,
};
