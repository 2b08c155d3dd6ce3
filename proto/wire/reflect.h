/* Reaches a message's fields through its descriptor, for code that serves every type. */
#pragma once

#include "proto/wire/arena.h"

/* The size of one value: a number, or a pointer to a string or a message. */
size_t af_field_size(const ProtobufCFieldDescriptor *field);
/* How one of its values is encoded. */
static inline ProtobufCWireType af_field_wire_type(const ProtobufCFieldDescriptor *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
        return PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
    case PROTOBUF_C_TYPE_FLOAT:
        return PROTOBUF_C_WIRE_TYPE_32BIT;
    case PROTOBUF_C_TYPE_DOUBLE:
        return PROTOBUF_C_WIRE_TYPE_64BIT;
    default:
        return PROTOBUF_C_WIRE_TYPE_VARINT; /* The schema has no fixed or zigzag integers. */
    }
}

/* How many values it holds. A single field at its zero value holds none, unless it is a oneof's. */
size_t af_field_count(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field);
/* The place of value `index`, which is 0 for a single field. */
void *af_field_at(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                  size_t index);
/* The place for a new value: appends as AF_APPEND does, or selects a oneof's member. */
void *af_field_add(af_arena *arena, ProtobufCMessage *message,
                   const ProtobufCFieldDescriptor *field);
bool af_field_is_map(const ProtobufCFieldDescriptor *field);

/* Puts what `replace` returns in place of each string, at any depth. True if any was another. */
bool af_replace_texts(ProtobufCMessage *message, char *(*replace)(void *context, char *text),
                      void *context);

/* How each entry of a map with string keys begins. Its value is descriptor->fields[1]. */
typedef struct {
    ProtobufCMessage base;
    char *key;
} af_map_entry;
