#include "clients/cli/files/source.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "clients/cli/cli.h"
#include "clients/cli/os/os.h"
#include "clients/cli/sheets/cast.h"
#include "proto/forms/json.h"
#include "proto/forms/read.h"
#include "proto/forms/yaml.h"

bool af_source_load(const char *path, af_buffer *bytes, af_fault *fault)
{
    fault->path = path;
    int failure = af_cli_read_file(path, AF_YAML_BYTES_MAX, bytes);
    return !failure ||
           af_mistaken(&fault->mistake, (af_place){0}, "cannot be read: %s", strerror(failure));
}

const af_node *af_source_read(af_arena *arena, const char *path, af_fault *fault)
{
    af_buffer bytes = {0};
    const af_node *documents = af_source_load(path, &bytes, fault)
                                   ? af_yaml_read(arena, bytes.bytes, bytes.size, &fault->mistake)
                                   : NULL;
    af_buffer_free(&bytes);
    return documents;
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

af_written_world af_world_of_node(af_arena *arena, const char *path, const af_node *node)
{
    af_written_world world = {path, node, .cast = af_node_get(node, "cast"),
                              .findings.arena = arena};
    if (!world.cast)
        return world;
    af_node *rest = af_node_map(arena);
    rest->place = node->place;
    for (size_t i = 0; i < node->count; i++) {
        af_fault fault = {.path = path};
        if (!af_same_keyword(node->keys[i]->text, "cast"))
            af_node_pair(arena, rest, node->keys[i], node->items[i]);
        else if (!af_node_check_new_key(node, i, &fault.mistake))
            af_findings_add(&world.findings, &fault);
    }
    world.node = rest;
    return world;
}

bool af_world_build(af_arena *arena, af_written_world *world, af_fault *fault)
{
    fault->path = world->path;
    world->definition =
        af_read_message(arena, &af_definition__descriptor, world->node, &fault->mistake);
    return world->definition && af_cast_read(world, fault) && af_cast_join(arena, world, fault);
}

bool af_world_finish(af_arena *arena, af_written_world *world, af_fault *fault)
{
    if (!af_world_build(arena, world, fault))
        af_findings_add(&world->findings, fault);
    if (world->findings.n_mistakes)
        *fault = world->findings.mistakes[0];
    return !world->findings.n_mistakes;
}

bool af_world_from_node(af_arena *arena, const char *path, const af_node *node,
                        af_written_world *world, af_fault *fault)
{
    *world = af_world_of_node(arena, path, node);
    return af_world_finish(arena, world, fault);
}

bool af_source_require_world(const af_node *documents, af_fault *fault)
{
    if (!documents->count)
        return af_mistaken(&fault->mistake, ((af_place){1, 1}),
                           "this file is empty; a world starts like `characters: {ann: {}}`");
    if (af_node_get(documents->items[0], "steps"))
        return af_mistaken(&fault->mistake, documents->items[0]->place,
                           "this is a story, not a world; run it with `affect test`");
    return documents->count == 1 ||
           af_mistaken(&fault->mistake, documents->items[1]->place,
                       "a world file holds one document; remove the `---` above");
}

bool af_world_from_file(af_arena *arena, const char *path, const af_node *documents,
                        af_written_world *world, af_fault *fault)
{
    fault->path = path;
    return af_source_require_world(documents, fault) &&
           af_world_from_node(arena, path, documents->items[0], world, fault);
}

char *af_world_name(af_arena *arena, const af_written_world *world, const char *given)
{
    if (*given)
        return af_arena_text(arena, given);
    return *world->definition->world ? world->definition->world
                                     : af_source_stem(arena, world->path);
}

static bool has_entry_at_fault(const af_node *file, const af_error *error)
{
    size_t section_size = error->path_size ? strlen(error->path) + 1 : 0;
    const af_node *section =
        error->path_size > section_size ? af_node_get(file, error->path) : NULL;
    for (size_t i = 0; section && section->keys && i < section->count; i++)
        if (af_path_names(error->path + section_size, section->keys[i]->text))
            return true;
    return false;
}

void af_world_blame(const af_written_world *world, const af_error *error, af_fault *fault)
{
    af_world_part file = {world->path, world->node, false};
    for (size_t i = 0; i < world->n_parts && !has_entry_at_fault(file.node, error); i++)
        file = world->parts[i];
    if (!has_entry_at_fault(file.node, error))
        file = (af_world_part){world->path, world->node, false};
    fault->path = file.path;
    if (error->code == AF_CODE_UNAVAILABLE || error->code == AF_CODE_OUTCOME_UNKNOWN)
        af_mistake_set(&fault->mistake, (af_place){0}, "%s", error->text);
    else
        af_blame_message(&af_definition__descriptor, file.node, error, &fault->mistake);
}
