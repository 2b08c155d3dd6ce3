/* affect list */
#include <stdlib.h>
#include <string.h>

#include "clients/cli/table.h"

typedef AF_ARRAY(AfCharacterState *) cast;

/* strverscmp puts guard2 before guard10. */
static int by_name(const void *a, const void *b)
{
    return strverscmp((*(AfCharacterState *const *)a)->name, (*(AfCharacterState *const *)b)->name);
}

static bool fetch(af_client *client, AfList *list, cast *characters, af_arena *arena,
                  af_error *error)
{
    do {
        AfReply *reply = af_client_call(client, &AF_REQUEST_OF(LIST, list, list), arena, error);
        if (!reply)
            return false;
        for (size_t i = 0; i < reply->listing->n_characters; i++)
            AF_PUSH(characters) = reply->listing->characters[i];
        list->cursor = reply->listing->cursor;
    } while (list->cursor);
    AF_SORT(characters, by_name);
    return true;
}

static void print_table(cast *characters)
{
    af_table table = {0};
    af_table_titles(&table, (const char *[]){"NAME", "MOOD", "", "FEELS", NULL});
    AF_EACH (state, characters) {
        af_table_character(&table, *state);
        af_table_end_row(&table);
    }
    af_table_print(&table);
    af_table_free(&table);
}

/* One array, written a character at a time. */
static void print_json(cast *characters)
{
    puts("[");
    AF_EACH (state, characters) {
        putchar(state == characters->items ? ' ' : ',');
        af_cli_json(&(*state)->base);
    }
    puts("]");
}

static int run(const af_cli *cli)
{
    af_client *client = af_cli_connect(cli);
    if (!client)
        return AF_EXIT_FAILED;
    AfList list = AF_LIST__INIT;
    list.group = cli->argument_count ? cli->arguments[0] : NULL;
    list.detail = cli->json ? AF_DETAIL_LEVELS : AF_DETAIL_BRIEF;
    af_arena arena = {0};
    cast characters = {0};
    af_error error;
    int status = AF_EXIT_DONE;
    if (fetch(client, &list, &characters, &arena, &error))
        (cli->json ? print_json : print_table)(&characters);
    else
        status = af_cli_fail("%s", error.text);
    free(characters.items);
    af_arena_free(&arena);
    af_client_close(client);
    return status;
}

const af_verb af_verb_list = {
    .name = "list",
    .summary = "print every character's mood and strongest emotion",
    .usage = "[GROUP]",
    .example = "affect list\naffect list guards --json",
    .arguments_max = 1,
    .run = run,
};
