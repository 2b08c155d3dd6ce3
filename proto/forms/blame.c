/* Follows an error's path through the message, and from there back to the tree. */
#include <stdlib.h>
#include <string.h>

#include "proto/forms/origins.h"
#include "proto/forms/read.h"
#include "proto/wire/limits.h"
#include "proto/wire/reflect.h"

typedef struct {
    af_origins origins;
    const char *path, *path_end; /* What is left of it. */
    const af_node *nearest;
    bool about_name; /* Something was not found, so a number is not to blame, but its key. */
} trail;

static const char *next_segment(trail *on)
{
    if (on->path == on->path_end)
        return NULL;
    const char *segment = on->path;
    on->path += strlen(segment) + 1;
    return segment;
}

static void move_to(trail *on, const ProtobufCMessage *message, af_field *field, size_t index)
{
    AF_EACH (origin, &on->origins) {
        if (origin->message == message && origin->field == field && origin->index == index) {
            on->nearest = origin->node;
            return;
        }
    }
}

/* A path cuts an overlong name short, perhaps within a character. */
bool af_path_names(const char *segment, const char *key)
{
    return strncmp(key, segment, AF_NAME_BYTES_MAX - 3) == 0;
}

/* Past the field's last value if the segment names none. */
static size_t index_named(const ProtobufCMessage *message, af_field *field, const char *segment)
{
    size_t index = 0, count = af_field_count(message, field);
    if (!af_field_is_map(field))
        return *segment >= '0' && *segment <= '9' ? strtoul(segment, NULL, 10) : count;
    while (index < count &&
           !af_path_names(segment, (*(af_map_entry **)af_field_at(message, field, index))->key))
        index++;
    return index;
}

/* Goes into a field's value. Returns the message found there, if any. */
static const ProtobufCMessage *enter(trail *on, const ProtobufCMessage *message, af_field *field)
{
    size_t index = 0;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        const char *segment = next_segment(on);
        index = segment ? index_named(message, field, segment) : AF_WHOLE_FIELD;
        move_to(on, message, field, index);
    }
    if (index >= af_field_count(message, field) || field->type != PROTOBUF_C_TYPE_MESSAGE)
        return NULL;
    const ProtobufCMessage *inner = *(ProtobufCMessage **)af_field_at(message, field, index);
    if (!af_field_is_map(field))
        return inner;
    af_field *value = &inner->descriptor->fields[1];
    if (value->type == PROTOBUF_C_TYPE_STRING ||
        (value->type != PROTOBUF_C_TYPE_MESSAGE && !on->about_name))
        move_to(on, inner, value, AF_WHOLE_FIELD);
    return enter(on, inner, value);
}

static void follow(trail *on, const ProtobufCMessage *message)
{
    for (const char *name; message && (name = next_segment(on));) {
        af_field *field =
            protobuf_c_message_descriptor_get_field_by_name(message->descriptor, name);
        if (!field)
            return;
        move_to(on, message, field, AF_WHOLE_FIELD);
        message = enter(on, message, field);
    }
}

void af_blame_message(af_type *type, const af_node *node, const af_error *error,
                      af_mistake *mistake)
{
    af_arena arena = {0};
    trail on = {.path = error->path,
                .path_end = error->path + error->path_size,
                .nearest = node,
                .about_name = error->code == AF_CODE_NOT_FOUND};
    follow(&on, af_read_with_origins(&arena, type, node, &on.origins, mistake));
    af_place place =
        error->position ? af_node_place_at(on.nearest, error->position - 1) : on.nearest->place;
    af_mistake_set(mistake, place, "%s", error->text);
    free(on.origins.items);
    af_arena_free(&arena);
}
