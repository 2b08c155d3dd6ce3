/* affect check: has a private daemon try each world, and keeps nothing. */
#include "clients/cli/cli.h"
#include "clients/cli/files/private_daemon.h"
#include "clients/cli/files/story.h"

typedef struct {
    const af_cli *cli;
    af_private_daemon daemon;
    af_arena arena; /* For one file. */
} checker;

/* NULL after reporting the refusal. */
static const AfApplied *try_world(checker *check, const af_written_world *world, char *name)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = world->definition;
    apply.dry_run = true;
    AfRequest request = AF_REQUEST_OF(APPLY, apply, &apply);
    request.world = name;
    af_error error;
    const AfReply *reply = af_client_call(check->daemon.client, &request, &check->arena, &error);
    if (reply)
        return reply->applied;
    af_fault fault;
    af_world_blame(world, &error, &fault);
    af_fault_print(&fault);
    return NULL;
}

static void print_sound(checker *check, const char *path, size_t count, const char *one,
                        const char *many)
{
    path = af_cli_safe(&check->arena, path);
    if (check->cli->json)
        af_cli_json_take(json_pack("{ss sI}", "file", path, many, (json_int_t)count));
    else
        printf("%s: ok, %zu %s\n", path, count, count == 1 ? one : many);
}

static bool check_stories(checker *check, const char *path, const af_node *documents)
{
    bool sound = true;
    for (size_t i = 0; i < documents->count; i++) {
        af_arena arena = {0};
        af_story story;
        af_fault fault;
        bool read = af_story_read(&arena, path, documents->items[i], &story, &fault);
        if (!read)
            af_fault_print(&fault);
        sound &= read && try_world(check, &story.world, "story");
        af_arena_free(&arena);
    }
    if (sound)
        print_sound(check, path, documents->count, "story", "stories");
    return sound;
}

static bool check_file(checker *check, const char *path)
{
    af_fault fault;
    af_written_world world;
    const af_node *documents = af_source_read(&check->arena, path, &fault);
    if (documents && af_source_has_stories(documents))
        return check_stories(check, path, documents);
    if (!documents || !af_world_from_file(&check->arena, path, documents, &world, &fault)) {
        af_fault_print(&fault);
        return false;
    }
    const AfApplied *applied =
        try_world(check, &world, af_world_name(&check->arena, &world, check->cli->world));
    if (applied)
        print_sound(check, path, applied->characters, "character", "characters");
    return applied;
}

static int run_check(const af_cli *cli)
{
    checker check = {.cli = cli};
    bool sound = af_private_daemon_open(&check.daemon);
    for (int i = 0; i < cli->argument_count && check.daemon.client; i++) {
        sound &= check_file(&check, cli->arguments[i]);
        af_arena_free(&check.arena);
    }
    sound &= af_private_daemon_close(&check.daemon);
    return sound ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_check = {
    .name = "check",
    .summary = "find the mistakes in world files and story files",
    .usage = "FILE...",
    .details = "It needs no running daemon. Of a story it checks the world and the form of the\n"
               "steps; `affect test` also checks their names and expressions.",
    .example = "affect check village.yaml",
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .run = run_check,
};
