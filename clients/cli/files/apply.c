/* affect apply: loads a world file into the daemon, and says what changed. */
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/source.h"

static void print_change(const AfChange *change)
{
    const char *sign = change->kind == AF_CHANGE_KIND_ADDED     ? "+"
                       : change->kind == AF_CHANGE_KIND_REMOVED ? "-"
                                                                : "~";
    printf("  %s ", sign);
    for (size_t i = 0; i < change->n_path; i++)
        af_cli_print(stdout, "%s%s", i ? "." : "", change->path[i]);
    putchar('\n');
}

static void print_applied(const AfApplied *applied, bool dry_run)
{
    bool same = !applied->n_changes && !applied->characters_added && !applied->characters_changed &&
                !applied->characters_removed;
    const char *outcome = applied->created ? (dry_run ? "would create" : "created")
                          : same           ? "no change to"
                                           : (dry_run ? "would update" : "updated");
    af_cli_print(stdout, "%s %s: %u character%s", outcome, applied->world, applied->characters,
                 applied->characters == 1 ? "" : "s");
    if (applied->created || same) {
        putchar('\n');
        return;
    }
    printf(" (%u added, %u changed, %u removed)\n", applied->characters_added,
           applied->characters_changed, applied->characters_removed);
    for (size_t i = 0; i < applied->n_changes; i++)
        print_change(applied->changes[i]);
    if (applied->changes_omitted)
        printf("  and %u more\n", applied->changes_omitted);
}

static int apply_world(const af_cli *cli, const af_written_world *world, af_arena *arena)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = world->definition;
    apply.dry_run = af_cli_option(cli, "dry-run") != NULL;
    apply.allow_drop = af_cli_option(cli, "allow-drop") != NULL;
    apply.merge = af_cli_option(cli, "merge") != NULL;
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    /* Neither stdin nor a patch has a file name that could be its world's. */
    if (!apply.merge && strcmp(world->path, "-") != 0)
        request.world = af_world_name(arena, world, cli->world);

    af_client *client = af_cli_connect(cli);
    if (!client)
        return AF_EXIT_FAILED;
    af_error error;
    const AfReply *reply = af_client_call(client, &request, arena, &error);
    af_client_close(client);
    if (!reply) {
        af_fault fault;
        af_world_blame(world, &error, &fault);
        return af_fault_print(&fault);
    }
    if (cli->json)
        af_cli_json(&reply->applied->base);
    else
        print_applied(reply->applied, apply.dry_run);
    return AF_EXIT_DONE;
}

static int run_apply(const af_cli *cli)
{
    af_arena arena = {0};
    af_fault fault;
    af_written_world world;
    const char *path = cli->arguments[0];
    const af_node *documents = af_source_read(&arena, path, &fault);
    int status = documents && af_world_from_file(&arena, path, documents, &world, &fault)
                     ? apply_world(cli, &world, &arena)
                     : af_fault_print(&fault);
    af_arena_free(&arena);
    return status;
}

const af_verb af_verb_apply = {
    .name = "apply",
    .summary = "create a world from a file, or bring a live one up to date with it",
    .usage = "FILE [--dry-run] [--allow-drop] [--merge]",
    .details = "Characters keep what they feel. The world's name is --world, else the file's\n"
               "`world`, else the name of the file. A FILE of - is stdin.",
    .example = "affect apply village.yaml\n"
               "affect apply village.yaml --dry-run",
    .options = {{"dry-run", NULL, "say what would change, and change nothing"},
                {"allow-drop", NULL, "go ahead even if characters would be removed"},
                {"merge", NULL, "merge the file into the definition, in place of replacing it"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .run = run_apply,
};
