#include "proto/wire/reflect.h"

#include <string.h>

static void *member(const ProtobufCMessage *message, unsigned offset)
{
    return (char *)message + offset;
}

size_t af_field_size(const ProtobufCFieldDescriptor *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return sizeof(uint64_t);
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    default:
        return sizeof(uint32_t);
    }
}

size_t af_field_count(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field)
{
    static const ProtobufCBinaryData zero;
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        return *(size_t *)member(message, field->quantifier_offset);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        return *(uint32_t *)member(message, field->quantifier_offset) == field->id;
    const void *value = member(message, field->offset);
    if (field->type == PROTOBUF_C_TYPE_STRING)
        return *(char *const *)value && **(char *const *)value;
    return memcmp(value, &zero, af_field_size(field)) != 0;
}

void *af_field_at(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                  size_t index)
{
    void *value = member(message, field->offset);
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return value;
    return *(char **)value + index * af_field_size(field);
}

void *af_field_add(af_arena *arena, ProtobufCMessage *message,
                   const ProtobufCFieldDescriptor *field)
{
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        size_t *count = member(message, field->quantifier_offset);
        void **items = member(message, field->offset);
        *items = af_arena_grow(arena, *items, *count, af_field_size(field));
        return af_field_at(message, field, (*count)++);
    }
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        *(uint32_t *)member(message, field->quantifier_offset) = field->id;
    return member(message, field->offset);
}

/* protobuf-c keeps no mark of a map, but protoc always names an entry's fields so. */
bool af_field_is_map(const ProtobufCFieldDescriptor *field)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED || field->type != PROTOBUF_C_TYPE_MESSAGE)
        return false;
    const ProtobufCMessageDescriptor *entry = field->descriptor;
    return entry->n_fields == 2 && strcmp(entry->fields[0].name, "key") == 0;
}

bool af_replace_texts(ProtobufCMessage *message, char *(*replace)(void *context, char *text),
                      void *context)
{
    bool replaced = false;
    for (unsigned f = 0; message && f < message->descriptor->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[f];
        if (field->type != PROTOBUF_C_TYPE_STRING && field->type != PROTOBUF_C_TYPE_MESSAGE)
            continue;
        for (size_t i = 0, count = af_field_count(message, field); i < count; i++) {
            void **value = af_field_at(message, field, i), *old = *value;
            if (field->type == PROTOBUF_C_TYPE_MESSAGE)
                replaced |= af_replace_texts(old, replace, context);
            else
                replaced |= (*value = replace(context, old)) != old;
        }
    }
    return replaced;
}
