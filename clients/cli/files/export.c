/* affect export: prints a world as a file that `apply` reads. */
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/moment.h"
#include "clients/cli/sheets/cast.h"
#include "proto/forms/write.h"

/* strverscmp puts guard2 before guard10. */
static int by_key(const void *a, const void *b)
{
    return strverscmp((*(AfDefinition__CharactersEntry *const *)a)->key,
                      (*(AfDefinition__CharactersEntry *const *)b)->key);
}

static int print_world(const af_cli *cli, AfDefinition *world, af_arena *arena)
{
    if (af_cli_option(cli, "cast") && world->n_characters)
        qsort(world->characters, world->n_characters, sizeof *world->characters, by_key);
    if (af_cli_option(cli, "csv"))
        return af_cast_print(world) ? AF_EXIT_DONE : AF_EXIT_FAILED;
    af_source_print(af_write_message(arena, &world->base), cli->json);
    return AF_EXIT_DONE;
}

static int run_export(const af_cli *cli)
{
    if (cli->json && af_cli_option(cli, "csv"))
        return af_cli_misuse(cli, "choose one of --csv and --json");
    af_arena arena = {0};
    AfExport export = AF_EXPORT__INIT;
    export.cast = af_cli_option(cli, "cast") != NULL;
    const AfReply *reply =
        af_cli_call(cli, &AF_REQUEST_OF(EXPORT_WORLD, export_world, &export), &arena);
    int status = reply ? print_world(cli, reply->definition, &arena) : AF_EXIT_FAILED;
    af_arena_free(&arena);
    return status;
}

const af_verb af_verb_export = {
    .name = "export",
    .summary = "print the world's definition as a world file, or its characters as CSV",
    .usage = "[--cast] [--csv] [--at TIME]",
    .details = "It prints YAML, or with --json the same as JSON. `affect apply` reads all three.",
    .example = "affect export > village.yaml\naffect export --csv > cast.csv",
    .options = {{"cast", NULL, "list the characters that exist now, spawned ones too"},
                {"csv", NULL, "print only the characters, as a table for a spreadsheet"},
                AF_OPTION_AT},
    .run = run_export,
};
