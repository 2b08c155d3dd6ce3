/* affect restore: brings one world into a running daemon, from a save or from a whole backup. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "clients/c/save_header.h"
#include "clients/cli/files/private_daemon.h"
#include "clients/cli/past/restored.h"
#include "core/past/save.h"

enum { HEAD_BYTES = 1024 };

static bool is_backup(const af_buffer *head)
{
    static const char magic[] = "SQLite format 3";
    return head->size >= sizeof magic && memcmp(head->bytes, magic, sizeof magic) == 0;
}

static bool is_save(af_reader head)
{
    char *world = af_saved_world(head.bytes, head.size, &(af_error){0});
    bool named = world;
    free(world);
    return named;
}

/* Reads all of a save, and only the head of anything else. Returns 0 or an errno. */
static int read_save(const char *path, af_buffer *bytes)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return errno;
    int failure = af_cli_read(file, HEAD_BYTES, bytes);
    if (!failure && is_save((af_reader){bytes->bytes, bytes->size}))
        failure = af_cli_read(file, SIZE_MAX, bytes);
    if (file != stdin)
        fclose(file);
    return failure;
}

static bool take_from_backup(const af_cli *cli, af_buffer *save)
{
    char *path = cli->arguments[0], *world = cli->world_is_given ? (char *)cli->world : "";
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        af_cli_fail("a backup cannot be read from a pipe; give the name of its file");
        return false;
    }
    save->size = 0;
    if (af_run_affectd((char *[]){"affectd", "--data", path, "--save", world, NULL}, save))
        return true;
    af_cli_fail("nothing was restored from %s%s", path,
                *world ? "" : "; --world NAME picks a backup's world");
    return false;
}

/* AFFECT_WORLD may be left over from other work, so it never names the world. Whoever thinks that
 * it does must not lose another world by that. */
static bool check_world(const af_cli *cli, const char *own)
{
    const char *path = cli->arguments[0];
    if (!*cli->world || strcmp(cli->world, own) == 0)
        return true;
    if (cli->world_is_given)
        af_cli_fail("%s holds only the world \"%s\"; --as gives it another name", path, own);
    else if (af_cli_option(cli, "replace") && !af_cli_option(cli, "as"))
        af_cli_fail("%s holds the world \"%s\", but AFFECT_WORLD is \"%s\"; say which to replace "
                    "with --as",
                    path, own, cli->world);
    else
        return true;
    return false;
}

static int send_save(const af_cli *cli, af_client *client, af_reader save, af_arena *arena)
{
    const char *path = cli->arguments[0], *as = af_cli_option(cli, "as");
    bool replace = af_cli_option(cli, "replace") != NULL;
    af_error error;
    char *own = af_saved_world(save.bytes, save.size, &error);
    if (!own)
        return af_cli_fail("%s: %s", path, error.text);
    const char *world = af_arena_text(arena, as ? as : own);
    bool meant = check_world(cli, own);
    free(own);
    if (!meant)
        return AF_EXIT_FAILED;
    const AfRestored *restored =
        af_client_restore(client, world, save.bytes, save.size, replace, arena, &error);
    if (!restored)
        return af_cli_fail("%s: %s", path, error.text);
    af_print_restored(cli, "restored", restored);
    return AF_EXIT_DONE;
}

static bool is_of(af_reader save, const char *world)
{
    char *own = af_saved_world(save.bytes, save.size, &(af_error){0});
    bool is_same = own && strcmp(own, world) == 0;
    free(own);
    return is_same;
}

/* Before any is sent. None may take the place of a world: a restore leaves travellers where they
 * are now, so one who is elsewhere in these saves would be lost. */
static bool check_all(const char *path, af_client *client, af_reader all, af_arena *arena)
{
    af_error error;
    const AfReply *reply =
        af_client_call(client, &AF_REQUEST_OF(LIST_WORLDS, list_worlds, AF_NEW(arena, list_worlds)),
                       arena, &error);
    if (!reply)
        return !af_cli_fail("%s", error.text);
    for (af_save_label label; all.size;) {
        if (!af_save_read_label(af_save_next(&all), &label, arena, &error))
            return !af_cli_fail("%s: %s", path, error.text);
        for (size_t i = 0; i < reply->worlds->n_worlds; i++)
            if (strcmp(reply->worlds->worlds[i]->name, label.world) == 0)
                return !af_cli_fail("%s holds several worlds, and \"%s\" exists already; drop them "
                                    "first, or pick one with --world",
                                    path, label.world);
    }
    return true;
}

/* A game that has the engine in its own process saves all its worlds, one after another. */
static int send_saves(const af_cli *cli, af_client *client, af_reader all, af_arena *arena)
{
    af_reader rest = all;
    af_save_next(&rest);
    if (!is_save(rest))
        return send_save(cli, client, all, arena);
    if (af_cli_option(cli, "as") && !cli->world_is_given)
        return af_cli_fail("%s holds several worlds; pick one with --world", cli->arguments[0]);
    if (!cli->world_is_given && !check_all(cli->arguments[0], client, all, arena))
        return AF_EXIT_FAILED;
    int status = AF_EXIT_DONE;
    while (all.size && status == AF_EXIT_DONE) {
        af_reader save = af_save_next(&all);
        if (!cli->world_is_given)
            status = send_save(cli, client, save, arena);
        else if (is_of(save, cli->world))
            return send_save(cli, client, save, arena);
    }
    return cli->world_is_given
               ? af_cli_fail("%s holds no world \"%s\"", cli->arguments[0], cli->world)
               : status;
}

static int restore_world(const af_cli *cli, af_client *client, af_arena *arena)
{
    const char *path = cli->arguments[0], *as = af_cli_option(cli, "as");
    if (as && !*as)
        return af_cli_misuse(cli, "the name after --as is empty");
    af_buffer save = {0};
    int failure = read_save(path, &save), status = AF_EXIT_FAILED;
    if (failure)
        af_cli_fail("cannot read %s: %s", path, strerror(failure));
    else if (!is_backup(&save) || take_from_backup(cli, &save))
        status = send_saves(cli, client, (af_reader){save.bytes, save.size}, arena);
    af_buffer_free(&save);
    return status;
}

const af_verb af_verb_restore = {
    .name = "restore",
    .summary = "bring one world back from a save or a backup, while the others run",
    .usage = "FILE [--as NAME] [--replace]\nBACKUP --world NAME [--as NAME] [--replace]",
    .details =
        "The world gets the name that it had, unless --as gives another. --world only picks\n"
        "one of a backup's worlds, and AFFECT_WORLD does neither. Its clock goes on from\n"
        "the save. A FILE of - is stdin. `affect rewind --undo` takes a --replace back.",
    .example = "affect restore village.save --replace\n"
               "affect restore monday.backup --world village --as monday",
    .options = {{"as", "NAME", "give the world this name"},
                {"replace", NULL, "go ahead even if a world has the name"}},
    .arguments_min = 1,
    .arguments_max = 1,
    .run_connected = restore_world,
};
