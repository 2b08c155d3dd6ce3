#include "clients/cli/files/source.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "clients/cli/cli.h"
#include "clients/cli/files/cast_list.h"
#include "clients/cli/os/os.h"
#include "proto/forms/json.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

const char *af_fault_text(af_arena *arena, const af_fault *fault)
{
    const af_mistake *mistake = &fault->mistake;
    if (!mistake->place.line)
        return af_arena_printf(arena, "%s: %s", fault->path, mistake->text);
    return af_arena_printf(arena, "%s:%u:%u: %s", fault->path, mistake->place.line,
                           mistake->place.column, mistake->text);
}

int af_fault_print(const af_fault *fault)
{
    af_arena arena = {0};
    fflush(stdout); /* Keeps the order where both streams go to one log. */
    af_cli_line(stderr, "%s", af_fault_text(&arena, fault));
    af_arena_free(&arena);
    return AF_EXIT_FAILED;
}

void af_fault_refer(af_fault *fault, const char *path, const af_node *name, const char *kind)
{
    if (fault->mistake.place.line)
        return;
    af_mistake_set(&fault->mistake, name->place, "the %s %s %s", kind, fault->path,
                   fault->mistake.text);
    fault->path = path;
}

const af_node *af_source_parse(af_arena *arena, const char *path, af_source_parser *parse,
                               af_fault *fault)
{
    af_buffer bytes = {0};
    const af_node *tree = NULL;
    fault->path = path;
    int failure = af_cli_read_file(path, AF_YAML_BYTES_MAX, &bytes);
    if (failure)
        af_mistake_set(&fault->mistake, (af_place){0}, "cannot be read: %s", strerror(failure));
    else
        tree = parse(arena, bytes.bytes, bytes.size, &fault->mistake);
    af_buffer_free(&bytes);
    return tree;
}

const af_node *af_source_read(af_arena *arena, const char *path, af_fault *fault)
{
    return af_source_parse(arena, path, af_yaml_read, fault);
}

void af_source_print(const af_node *document, bool as_json)
{
    if (as_json) {
        af_arena arena = {0};
        puts(af_node_json_text(&arena, document));
        af_arena_free(&arena);
    } else {
        af_buffer text = {0};
        af_yaml_write(&text, document);
        fwrite(text.bytes, 1, text.size, stdout);
        af_buffer_free(&text);
    }
}

bool af_source_has_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0 ||
                   strcasecmp(dot, ".json") == 0);
}

const char *af_source_beside(af_arena *arena, const char *path, const char *name)
{
    int folder_length = af_os_is_absolute(name) ? 0 : (int)(af_os_file_name(path) - path);
    return af_arena_printf(arena, "%.*s%s", folder_length, path, name);
}

char *af_source_stem(af_arena *arena, const char *path)
{
    char *stem = af_arena_text(arena, af_os_file_name(path)), *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

size_t af_identifier_length(const char *text)
{
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_' || !isascii(text[length]))
        length++;
    return isdigit((uint8_t)*text) ? 0 : length;
}

static bool is_story(const af_node *document)
{
    if (document->kind != AF_NODE_MAP)
        return document->kind == AF_NODE_LIST; /* Steps that lack their heading. */
    for (size_t i = 0; i < document->count; i++) {
        af_speller speller = {.word = document->keys[i]->text};
        af_speller_offer(&speller, "story");
        af_speller_offer(&speller, "steps");
        if (*speller.hint)
            return true;
    }
    const af_node *world = af_node_get(document, "world");
    return world && (world->kind == AF_NODE_MAP || af_source_has_extension(world->text));
}

bool af_source_has_stories(const af_node *documents)
{
    for (size_t i = 0; i < documents->count; i++)
        if (is_story(documents->items[i]))
            return true;
    return false;
}

bool af_source_require_stories(const af_node *documents, af_fault *fault)
{
    return af_source_has_stories(documents) ||
           af_mistaken(&fault->mistake, ((af_place){1, 1}),
                       "this file has no story; check a world with `affect check`");
}

bool af_world_from_node(af_arena *arena, const char *path, const af_node *node,
                        af_written_world *world, af_fault *fault)
{
    *world = (af_written_world){
        path, node,
        .definition = af_read_message(arena, &af_definition__descriptor, node, &fault->mistake)};
    if (!world->definition)
        fault->path = path;
    return world->definition && af_cast_join(arena, world, fault);
}

bool af_world_from_file(af_arena *arena, const char *path, const af_node *documents,
                        af_written_world *world, af_fault *fault)
{
    if (!documents->count)
        af_mistake_set(&fault->mistake, (af_place){1, 1},
                       "this file is empty; a world starts like `characters: {ann: {}}`");
    else if (af_node_get(documents->items[0], "steps"))
        af_mistake_set(&fault->mistake, documents->items[0]->place,
                       "this is a story, not a world; run it with `affect test`");
    else if (documents->count > 1)
        af_mistake_set(&fault->mistake, documents->items[1]->place,
                       "a world file holds one document; remove the `---` above");
    else
        return af_world_from_node(arena, path, documents->items[0], world, fault);
    fault->path = path;
    return false;
}

char *af_world_name(af_arena *arena, const af_written_world *world, const char *given)
{
    if (*given)
        return af_arena_text(arena, given);
    return *world->definition->world ? world->definition->world
                                     : af_source_stem(arena, world->path);
}

/* The world itself, or the cast list that has the character at fault. */
static const af_written_world *file_at_fault(const af_written_world *world, const af_error *error)
{
    static const char section[] = "characters";
    if (error->path_size <= sizeof section || strcmp(error->path, section) != 0)
        return world;
    for (size_t i = 0; i < world->n_lists; i++) {
        const AfDefinition *list = world->lists[i].definition;
        for (size_t k = 0; k < list->n_characters; k++)
            if (af_path_names(error->path + sizeof section, list->characters[k]->key))
                return &world->lists[i];
    }
    return world;
}

void af_world_blame(const af_written_world *world, const af_error *error, af_fault *fault)
{
    world = file_at_fault(world, error);
    fault->path = world->path;
    if (error->code == AF_CODE_UNAVAILABLE || error->code == AF_CODE_OUTCOME_UNKNOWN)
        af_mistake_set(&fault->mistake, (af_place){0}, "%s", error->text);
    else
        af_blame_message(&af_definition__descriptor, world->node, error, &fault->mistake);
}
