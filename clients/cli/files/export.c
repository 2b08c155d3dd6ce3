/* affect export: prints a world as a file that `apply` reads. */
#include "clients/cli/cli.h"
#include "proto/forms/json.h"
#include "proto/forms/write.h"
#include "proto/forms/yaml.h"

static void print_world(const af_node *world, bool as_json)
{
    if (as_json) {
        json_t *json = af_node_json(world);
        json_dumpf(json, stdout, AF_JSON_FLAGS | JSON_ENSURE_ASCII);
        putchar('\n');
        json_decref(json);
    } else {
        af_buffer text = {0};
        af_yaml_write(&text, world);
        fwrite(text.bytes, 1, text.size, stdout);
        af_buffer_free(&text);
    }
}

static int run_export(const af_cli *cli)
{
    af_arena arena = {0};
    AfExport export = AF_EXPORT__INIT;
    export.cast = af_cli_option(cli, "cast") != NULL;
    const AfReply *reply =
        af_cli_call(cli, &AF_REQUEST_OF(EXPORT_WORLD, export_world, &export), &arena);
    if (reply)
        print_world(af_write_message(&arena, &reply->definition->base), cli->json);
    af_arena_free(&arena);
    return reply ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_export = {
    .name = "export",
    .summary = "print the world's definition as a world file",
    .usage = "[--cast]",
    .details = "It prints YAML, or with --json the same as JSON. `affect apply` reads both.",
    .example = "affect export > village.yaml",
    .options = {{"cast", NULL, "list the characters that exist now, spawned ones too"}},
    .run = run_export,
};
