#include "tests/forms/fixture.h"

#include <stdlib.h>
#include <string.h>

#include "proto/forms/json.h"
#include "proto/forms/yaml.h"

af_arena arena;
af_mistake mistake;

int free_arena(void **state)
{
    (void)state;
    af_arena_free(&arena);
    return 0;
}

const af_node *parsed(const char *text)
{
    const af_node *documents = af_yaml_read(&arena, text, strlen(text), &mistake);
    if (!documents)
        fail_msg("%u:%u: %s in\n%s", mistake.place.line, mistake.place.column, mistake.text, text);
    return documents ? documents->items[0] : NULL;
}

static const char *dumped(json_t *json)
{
    af_buffer text = {0};
    af_json_append(&text, json, JSON_ENSURE_ASCII);
    const char *kept = af_arena_printf(&arena, "%.*s", (int)text.size, (char *)text.bytes);
    af_buffer_free(&text);
    json_decref(json);
    return kept;
}

const char *as_json(const af_node *node)
{
    return dumped(af_node_json(node));
}

const char *message_as_json(const ProtobufCMessage *message)
{
    return dumped(af_message_json(message));
}

const char *as_yaml(const af_node *node)
{
    af_buffer text = {0};
    af_yaml_write(&text, node);
    const char *kept = af_arena_text(&arena, (char *)text.bytes);
    af_buffer_free(&text);
    return kept;
}

af_error refusal_at(const char *path)
{
    af_error error = {.text = "refused"};
    for (; *path; path++)
        error.path[error.path_size++] = *path == '/' ? '\0' : *path;
    error.path_size += error.path_size > 0;
    return error;
}

void assert_mistake(const char *start)
{
    const char *text = af_arena_printf(&arena, "%u:%u: %s", mistake.place.line,
                                       mistake.place.column, mistake.text);
    if (strncmp(text, start, strlen(start)) != 0)
        fail_msg("expected `%s`, but got `%s`", start, text);
}
