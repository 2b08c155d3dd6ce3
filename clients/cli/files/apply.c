/* affect apply: loads a world file or a cast list into the daemon, and says what changed. */
#include <inttypes.h>
#include <string.h>

#include "clients/cli/cli.h"
#include "clients/cli/sheets/cast.h"

static void print_change(const AfChange *change)
{
    const char *sign = change->kind == AF_CHANGE_KIND_ADDED     ? "+"
                       : change->kind == AF_CHANGE_KIND_REMOVED ? "-"
                                                                : "~";
    printf("  %s ", sign);
    for (size_t i = 0; i < change->n_path; i++)
        af_cli_print(stdout, "%s%s", i ? "." : "", change->path[i]);
    if (*change->before || *change->after)
        af_cli_print(stdout, ": %s%s%s", change->before,
                     *change->before && *change->after ? " -> " : "", change->after);
    putchar('\n');
}

static void print_applied(const AfApplied *applied, bool dry_run)
{
    bool same = !applied->n_changes && !applied->characters_added && !applied->characters_changed &&
                !applied->n_losses;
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

static void print_losses(const AfApplied *applied, const AfApply *apply)
{
    for (size_t i = 0; i < applied->n_losses; i++) {
        const AfLoss *loss = applied->losses[i];
        printf("%s %s: %" PRIu64 "\n", apply->dry_run ? "would lose" : "lost",
               AF_WORD(loss_kind, loss->kind), loss->count);
        for (size_t k = 0; k < loss->n_items; k++)
            af_cli_line(stdout, "  %s", loss->items[k]);
    }
    uint64_t memories = applied->memories_removed;
    if (memories)
        printf("%" PRIu64 " %s %s\n", memories, memories == 1 ? "memory" : "memories",
               apply->dry_run ? "would be removed" : "removed");
    if (applied->expires_sooner)
        printf("The world %s be deleted after %s of its time.\n", apply->dry_run ? "would" : "will",
               af_duration_text(apply->definition->expires_ms).text);
    if (apply->dry_run && !apply->allow_drop && applied->n_losses)
        puts("This loses live state, so the real thing needs --allow-drop.");
    if (apply->dry_run && !apply->allow_expiry && applied->expires_sooner)
        puts("So the real thing needs --allow-expiry.");
}

static bool is_live(af_client *client, char *world, af_arena *arena)
{
    af_error error;
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(arena, list_worlds)),
                       arena, &error);
    for (size_t i = 0; reply && i < reply->worlds->n_worlds; i++)
        if (strcmp(reply->worlds->worlds[i]->name, world) == 0)
            return true;
    return false;
}

/* AFFECT_WORLD may be left over from other work, so it overrules no file. A file's own name counts
 * only while a world has it. */
static bool check_destination(const af_cli *cli, af_client *client, const af_written_world *world,
                              bool goes_by_file_name, af_arena *arena)
{
    char *own = goes_by_file_name ? af_world_name(arena, world, "") : world->definition->world;
    if (!*cli->world || cli->world_is_given || !*own || strcmp(own, cli->world) == 0 ||
        (!*world->definition->world && !is_live(client, own, arena)))
        return true;
    af_cli_fail("%s is for the world \"%s\", but AFFECT_WORLD is \"%s\"; say which with --world",
                world->path, own, cli->world);
    return false;
}

static int apply_world(const af_cli *cli, af_client *client, const af_written_world *world,
                       bool merge, af_arena *arena)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = world->definition;
    apply.dry_run = af_cli_option(cli, "dry-run") != NULL;
    apply.allow_drop = af_cli_option(cli, "allow-drop") != NULL;
    apply.allow_expiry = af_cli_option(cli, "allow-expiry") != NULL;
    apply.allow_other_world = *cli->world != 0; /* Past check_destination. */
    apply.merge = merge;
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    /* Neither stdin nor a patch has a file name that could be its world's. */
    bool goes_by_file_name = !merge && strcmp(world->path, "-") != 0;
    if (!check_destination(cli, client, world, goes_by_file_name, arena))
        return AF_EXIT_FAILED;
    if (goes_by_file_name)
        request.world = af_world_name(arena, world, cli->world);

    af_error error;
    const AfReply *reply = af_client_call(client, &request, arena, &error);
    if (!reply) {
        af_fault fault;
        af_world_blame(world, &error, &fault);
        return af_fault_print(&fault);
    }
    if (cli->json) {
        af_cli_json(&reply->applied->base);
    } else {
        print_applied(reply->applied, apply.dry_run);
        print_losses(reply->applied, &apply);
    }
    return AF_EXIT_DONE;
}

static int apply_file(const af_cli *cli, af_client *client, af_arena *arena)
{
    af_fault fault;
    af_written_world world;
    const char *path = cli->arguments[0];
    bool is_list = af_cli_option(cli, "csv") || af_cast_is_list(path);
    if (is_list) {
        if (!af_cast_read_alone(arena, path, af_cli_definition(client, arena), &world, &fault))
            return af_fault_print(&fault);
    } else {
        const af_node *documents = af_source_read(arena, path, &fault);
        if (!documents || !af_source_require_world(documents, &fault))
            return af_fault_print(&fault);
        world = af_world_of_node(arena, path, documents->items[0]);
    }
    af_world_finish(arena, &world, &fault);
    return af_findings_print(&world.findings)
               ? apply_world(cli, client, &world, is_list || af_cli_option(cli, "merge"), arena)
               : AF_EXIT_FAILED;
}

const af_verb af_verb_apply = {
    .name = "apply",
    .summary = "create a world from a file, or bring a live one up to date with it",
    .usage = "FILE [--dry-run] [--allow-drop] [--allow-expiry] [--merge] [--csv]",
    .details =
        "Characters keep what they feel and remember. The world's name is --world, else the\n"
        "file's `world`, else AFFECT_WORLD, else the name of the file. It is refused if\n"
        "AFFECT_WORLD and the file name different worlds. A FILE of - is stdin. A .csv, .tsv\n"
        "or .txt file is a cast list, which is merged into the world's characters. A world\n"
        "file brings along the lists that it names under `cast`.",
    .example = "affect apply village.yaml --dry-run\n"
               "affect apply cast.csv",
    .options = {{"dry-run", NULL, "say what would change, and change nothing"},
                {"allow-drop", NULL, "go ahead even if live state would be lost"},
                {"allow-expiry", NULL, "let the file's `expires` have a saved world deleted"},
                {"merge", NULL, "merge the file into the definition, in place of replacing it"},
                {"csv", NULL, "read a cast list, whatever the file is called"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .run_connected = apply_file,
};
