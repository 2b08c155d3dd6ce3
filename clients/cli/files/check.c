/* affect check: has an engine of its own try each world, and keeps nothing. */
#include <time.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/prune.h"
#include "clients/cli/files/story.h"
#include "clients/cli/files/venue.h"
#include "clients/cli/sheets/cast.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

/* Each mistake that the engine finds takes another try of the whole world. */
#define SEARCH_TIME_MAX (10 * CLOCKS_PER_SEC)

typedef struct {
    const af_cli *cli;
    af_client *client;
    af_arena arena;           /* For one file. */
    af_arena attempt;         /* For one try of its world. */
    AfDefinition *last_world; /* The last sound world file's, for the cast lists after it. */
    af_arena last_world_arena;
} checker;

/* NULL, with the refusal placed in `world`. */
static const AfReply *call(checker *check, AfRequest request, char *name,
                           const af_written_world *world, af_fault *fault)
{
    request.world = name;
    af_error error;
    const AfReply *reply = af_client_call(check->client, &request, &check->arena, &error);
    if (!reply)
        af_world_blame(world, &error, fault);
    return reply;
}

static const AfReply *try_world(checker *check, const af_written_world *world, char *name,
                                bool merge, af_fault *fault)
{
    AfApply apply = AF_APPLY__INIT;
    apply.definition = world->definition;
    apply.dry_run = true;
    apply.merge = merge;
    return call(check, AF_REQUEST_OF(APPLY, apply, &apply), name, world, fault);
}

/* Reports all that it finds, and returns NULL if that includes a mistake. With `merged_into`, the
 * world is merged into the one of that name. */
static const AfReply *find_mistakes(checker *check, af_written_world *world, char *merged_into)
{
    af_findings *findings = &world->findings;
    const AfReply *reply = NULL;
    for (clock_t start = clock(); !findings->has_more;) {
        af_fault fault;
        af_arena_reset(&check->attempt);
        if (af_world_build(&check->attempt, world, &fault)) {
            char *name = af_world_name(&check->attempt, world, check->cli->world);
            reply = try_world(check, world, merged_into ? merged_into : name, merged_into, &fault);
        }
        if (reply)
            break;
        af_findings_add(findings, &fault);
        if (!af_world_prune(world, &fault))
            break;
        findings->has_more |= clock() - start > SEARCH_TIME_MAX;
    }
    return af_findings_print(findings) ? reply : NULL;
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

/* With ranges, each variant until one is wrong. */
static bool check_story(checker *check, const char *path, const af_node *document)
{
    bool sound = true;
    for (size_t i = 0, count = 1; sound && i < count; i++) {
        af_arena arena = {0};
        af_story story;
        af_fault fault;
        bool read = sound = af_story_read(&arena, path, document, i, &story, &fault);
        if (!read)
            af_fault_print(&fault);
        for (size_t k = 0; read && k < story.n_worlds; k++)
            if (!try_world(check, &story.worlds[k].written, story.worlds[k].name, false, &fault))
                sound = !af_fault_print(&fault);
        if (!sound && story.variant.values)
            af_cli_line(stderr, "  with %s", story.variant.values);
        count = story.variant.count;
        af_arena_free(&arena);
    }
    return sound;
}

static bool check_stories(checker *check, const char *path, const af_node *documents)
{
    bool sound = true;
    for (size_t i = 0; i < documents->count; i++)
        sound &= check_story(check, path, documents->items[i]);
    if (sound)
        print_sound(check, path, documents->count, "story", "stories");
    return sound;
}

/* Declares each name that a value of a profile gives, as a scalar, an item or a key. */
static void declare(af_arena *arena, af_node *section, json_t *declared, const af_node *names)
{
    for (size_t i = 0; names && i < (names->keys ? names->count : af_node_length(names)); i++) {
        const char *name = (names->keys ? names->keys[i] : af_node_item(names, i))->text;
        if (*name && !json_object_get(declared, name))
            af_node_put(arena, section, name, af_node_map(arena));
        json_object_set_new(declared, name, json_true());
    }
}

/* A world that has whatever the cast refers to, so that all else about it can be checked. */
static AfDefinition *stand_in_world(af_arena *arena, const af_written_world *cast)
{
    static const struct {
        const char *key, *section;
    } references[] = {{"archetype", "archetypes"}, {"groups", "groups"}, {"reactions", "acts"}};
    const af_node *characters = af_node_get(cast->parts->node, "characters");
    af_node *world = af_node_map(arena);
    for (size_t i = 0; i < AF_COUNT(references); i++) {
        af_node *section = af_node_map(arena);
        json_t *declared = json_object();
        for (size_t k = 0; k < characters->count; k++)
            declare(arena, section, declared, af_node_get(characters->items[k], references[i].key));
        json_decref(declared);
        af_node_put(arena, world, references[i].section, section);
    }
    return af_read_message(arena, &af_definition__descriptor, world, &(af_mistake){0});
}

static bool check_cast(checker *check, const char *path)
{
    af_fault fault;
    af_written_world cast;
    AfDefinition *into = check->last_world;
    if (!af_cast_read_alone(&check->arena, path, into ? into : AF_NEW(&check->arena, definition),
                            &cast, &fault))
        return !af_fault_print(&fault);
    AfApply create = AF_APPLY__INIT;
    create.allow_expiry = true;
    create.definition = into ? into : stand_in_world(&check->arena, &cast);
    if (!call(check, AF_REQUEST_OF(APPLY, apply, &create), "cast", &cast, &fault))
        return !af_fault_print(&fault);
    bool sound = find_mistakes(check, &cast, "cast");
    if (sound)
        print_sound(check, path, cast.definition->n_characters, "row", "rows");
    AfDropWorld drop = AF_DROP_WORLD__INIT;
    if (!call(check, AF_REQUEST_OF(DROP_WORLD, drop_world, &drop), "cast", &cast, &fault))
        return !af_fault_print(&fault);
    return sound;
}

static bool has_sheet_of_groups(const af_written_world *world)
{
    for (size_t i = 0; i < world->n_parts; i++)
        if (af_node_get(world->parts[i].node, "groups"))
            return true;
    return false;
}

static void keep_world(checker *check, const AfDefinition *world)
{
    af_arena_reset(&check->last_world_arena);
    check->last_world = af_arena_clone(&check->last_world_arena, &world->base);
}

static void add_repeat(void *context, const af_mistake *mistake)
{
    af_written_world *world = context;
    af_findings_add(&world->findings, &(af_fault){world->path, *mistake});
}

/* A key that is given twice goes to the findings of `file`, and the reading goes on. */
static const af_node *read_documents(af_arena *arena, af_written_world *file, af_fault *fault)
{
    af_buffer bytes = {0};
    const af_node *documents = NULL;
    if (af_source_load(file->path, &bytes, fault))
        documents = af_yaml_read_past_repeats(arena, bytes.bytes, bytes.size, add_repeat, file,
                                              &fault->mistake);
    af_buffer_free(&bytes);
    return documents;
}

static bool check_file(checker *check, const char *path)
{
    af_fault fault;
    af_written_world file = {path, .findings.arena = &check->arena};
    const af_node *documents = read_documents(&check->arena, &file, &fault);
    if (documents && af_source_has_stories(documents))
        return af_findings_print(&file.findings) && check_stories(check, path, documents);
    if (!documents || !af_source_require_world(documents, &fault)) {
        af_findings_add(&file.findings, &fault);
        return af_findings_print(&file.findings);
    }
    af_written_world world = af_world_of_node(&check->arena, path, documents->items[0]);
    for (size_t i = 0; i < file.findings.n_mistakes; i++)
        af_findings_add(&world.findings, &file.findings.mistakes[i]);
    world.findings.has_more |= file.findings.has_more;
    const AfReply *reply = find_mistakes(check, &world, NULL);
    if (!reply)
        return false;
    print_sound(check, path, reply->applied->characters, "character", "characters");
    if (has_sheet_of_groups(&world) && !check->cli->json)
        print_sound(check, path, world.definition->n_groups, "group", "groups");
    keep_world(check, world.definition);
    return true;
}

static int run_check(const af_cli *cli)
{
    checker check = {.cli = cli, .client = af_engine_client()};
    bool sound = true;
    for (int i = 0; i < cli->argument_count; i++) {
        const char *path = cli->arguments[i];
        sound &= af_cast_is_list(path) ? check_cast(&check, path) : check_file(&check, path);
        af_arena_free(&check.arena);
        af_arena_free(&check.attempt);
    }
    af_arena_free(&check.last_world_arena);
    af_client_close(check.client);
    return sound ? AF_EXIT_DONE : AF_EXIT_FAILED;
}

const af_verb af_verb_check = {
    .name = "check",
    .summary = "find the mistakes in world files, cast lists and story files",
    .usage = "FILE...",
    .details = "It needs no running daemon. Of a story it checks the world and the form of the\n"
               "steps; `affect test` also checks their names and expressions. A cast list is\n"
               "checked against the world file before it, if there is one. It shows up to 50\n"
               "mistakes of a world and its cast lists at once.",
    .example = "affect check village.yaml cast.csv",
    .arguments_min = 1,
    .arguments_max = AF_ANY_NUMBER,
    .takes_files = true,
    .run = run_check,
};
