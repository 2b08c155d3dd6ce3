#include "proto/forms/json.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/forms/scalar.h"
#include "proto/forms/shape.h"
#include "proto/wire/reflect.h"

/* jansson makes no value of NaN or of bad UTF-8, and would then drop the key. */
static json_t *or_null(json_t *json)
{
    return json ? json : json_null();
}

static json_t *value_json(const ProtobufCMessage *message, af_field *field, size_t index)
{
    const void *value = af_field_at(message, field, index);
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return or_null(json_string(*(char *const *)value));
    case PROTOBUF_C_TYPE_BOOL:
        return json_boolean(*(const protobuf_c_boolean *)value);
    case PROTOBUF_C_TYPE_ENUM:
        return json_string(af_word_of(field->descriptor, *(const int *)value).text);
    case PROTOBUF_C_TYPE_FLOAT:
        return or_null(json_real(strtod(af_float_text(*(const float *)value).text, NULL)));
    case PROTOBUF_C_TYPE_DOUBLE:
        return or_null(json_real(*(const double *)value));
    case PROTOBUF_C_TYPE_UINT32:
        return json_integer(*(const uint32_t *)value);
    case PROTOBUF_C_TYPE_UINT64:
        return af_field_is_time(field) ? json_integer((json_int_t) * (const uint64_t *)value)
                                       : json_sprintf("%" PRIu64, *(const uint64_t *)value);
    case PROTOBUF_C_TYPE_INT64: /* All are times. */
        return json_integer(*(const int64_t *)value);
    case PROTOBUF_C_TYPE_MESSAGE: {
        const ProtobufCMessage *inner = *(ProtobufCMessage *const *)value;
        return inner ? af_message_json(inner) : json_object();
    }
    default:
        return json_null();
    }
}

static json_t *field_json(const ProtobufCMessage *message, af_field *field)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return value_json(message, field, 0);
    bool is_map = af_field_is_map(field);
    json_t *json = is_map ? json_object() : json_array();
    for (size_t i = 0; i < af_field_count(message, field); i++) {
        if (is_map) {
            const af_map_entry *entry = *(af_map_entry **)af_field_at(message, field, i);
            json_object_set_new(json, entry->key,
                                value_json(&entry->base, &entry->base.descriptor->fields[1], 0));
        } else {
            json_array_append_new(json, value_json(message, field, i));
        }
    }
    return json;
}

json_t *af_message_json(const ProtobufCMessage *message)
{
    af_type *type = message->descriptor;
    json_t *object = json_object();
    for (af_field *field = type->fields; field < type->fields + type->n_fields; field++) {
        bool optional =
            field->label != PROTOBUF_C_LABEL_REPEATED &&
            (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF || field->type == PROTOBUF_C_TYPE_MESSAGE);
        if (!optional || af_field_count(message, field))
            json_object_set_new(object, field->name, field_json(message, field));
    }
    return object;
}

/* AF_JSON_FLAGS would round it, so it goes as text, which reads back as the same number. */
static bool is_too_fine(const json_t *literal)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", DBL_DIG, json_real_value(literal));
    return strtod(text, NULL) != json_real_value(literal);
}

json_t *af_node_json(const af_node *node)
{
    if (node->kind == AF_NODE_SCALAR) {
        if (af_node_is_null(node))
            return json_null();
        json_t *literal = node->quoted ? NULL : json_loads(node->text, JSON_DECODE_ANY, NULL);
        if (literal && !is_too_fine(literal))
            return literal;
        json_decref(literal);
        return or_null(json_string(node->text));
    }
    json_t *json = node->kind == AF_NODE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == AF_NODE_MAP)
            json_object_set_new(json, node->keys[i]->text, af_node_json(node->items[i]));
        else
            json_array_append_new(json, af_node_json(node->items[i]));
    }
    return json;
}

char *af_node_json_text(af_arena *arena, const af_node *node)
{
    json_t *json = af_node_json(node);
    size_t flags = AF_JSON_FLAGS | JSON_ENSURE_ASCII, size = json_dumpb(json, NULL, 0, flags);
    char *text = af_arena_alloc(arena, size + 1);
    json_dumpb(json, text, size, flags);
    json_decref(json);
    return text;
}
