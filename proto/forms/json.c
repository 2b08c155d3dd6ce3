#include "proto/forms/json.h"

#include <float.h>
#include <inttypes.h>
#include <sodium.h>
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

typedef enum { FRIENDLY, STANDARD } style;

static json_t *message_json(const ProtobufCMessage *message, style how);

static json_t *enum_json(const ProtobufCEnumDescriptor *type, int number, style how)
{
    if (how == FRIENDLY)
        return json_string(af_word_of(type, number).text);
    const ProtobufCEnumValue *value = protobuf_c_enum_descriptor_get_value(type, number);
    return value ? json_string(value->name) : json_integer(number);
}

static json_t *bytes_json(const ProtobufCBinaryData *bytes)
{
    size_t size = sodium_base64_encoded_len(bytes->len, sodium_base64_VARIANT_ORIGINAL);
    char *text = af_alloc(size);
    json_t *json = json_string(
        sodium_bin2base64(text, size, bytes->data, bytes->len, sodium_base64_VARIANT_ORIGINAL));
    free(text);
    return json;
}

static json_t *value_json(const ProtobufCMessage *message, af_field *field, size_t index, style how)
{
    const void *value = af_field_at(message, field, index);
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return or_null(json_string(*(char *const *)value));
    case PROTOBUF_C_TYPE_BOOL:
        return json_boolean(*(const protobuf_c_boolean *)value);
    case PROTOBUF_C_TYPE_ENUM:
        return enum_json(field->descriptor, *(const int *)value, how);
    case PROTOBUF_C_TYPE_FLOAT:
        return or_null(json_real(strtod(af_float_text(*(const float *)value).text, NULL)));
    case PROTOBUF_C_TYPE_DOUBLE:
        return or_null(json_real(*(const double *)value));
    case PROTOBUF_C_TYPE_UINT32:
        return json_integer(*(const uint32_t *)value);
    case PROTOBUF_C_TYPE_UINT64:
        return how == FRIENDLY && af_field_is_time(field)
                   ? json_integer((json_int_t) * (const uint64_t *)value)
                   : json_sprintf("%" PRIu64, *(const uint64_t *)value);
    case PROTOBUF_C_TYPE_INT64: /* All are times. */
        return how == FRIENDLY ? json_integer(*(const int64_t *)value)
                               : json_sprintf("%" PRId64, *(const int64_t *)value);
    case PROTOBUF_C_TYPE_BYTES:
        return bytes_json(value);
    case PROTOBUF_C_TYPE_MESSAGE: {
        const ProtobufCMessage *inner = *(ProtobufCMessage *const *)value;
        return inner ? message_json(inner, how) : json_object();
    }
    default:
        return json_null();
    }
}

static json_t *field_json(const ProtobufCMessage *message, af_field *field, style how)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return value_json(message, field, 0, how);
    bool is_map = af_field_is_map(field);
    json_t *json = is_map ? json_object() : json_array();
    for (size_t i = 0; i < af_field_count(message, field); i++) {
        if (is_map) {
            const af_map_entry *entry = *(af_map_entry **)af_field_at(message, field, i);
            json_object_set_new(
                json, entry->key,
                value_json(&entry->base, &entry->base.descriptor->fields[1], 0, how));
        } else {
            json_array_append_new(json, value_json(message, field, i, how));
        }
    }
    return json;
}

af_word af_json_name(const ProtobufCFieldDescriptor *field)
{
    af_word name;
    snprintf(name.text, sizeof name.text, "%s", field->name);
    name = af_camel_case(name);
    name.text[0] = field->name[0];
    return name;
}

static json_t *message_json(const ProtobufCMessage *message, style how)
{
    af_type *type = message->descriptor;
    json_t *object = json_object();
    for (af_field *field = type->fields; field < type->fields + type->n_fields; field++) {
        bool optional =
            field->label != PROTOBUF_C_LABEL_REPEATED &&
            (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF || field->type == PROTOBUF_C_TYPE_MESSAGE);
        if ((how == FRIENDLY && !optional) || af_field_count(message, field))
            json_object_set_new(object, how == FRIENDLY ? field->name : af_json_name(field).text,
                                field_json(message, field, how));
    }
    return object;
}

json_t *af_message_json(const ProtobufCMessage *message)
{
    return message_json(message, FRIENDLY);
}

json_t *af_mapping_write(const ProtobufCMessage *message)
{
    return message_json(message, STANDARD);
}

af_node *af_json_node(af_arena *arena, json_t *json)
{
    const char *key;
    size_t index;
    json_t *item;
    af_node *node;
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        node = af_node_map(arena);
        json_object_foreach (json, key, item)
            af_node_put(arena, node, key, af_json_node(arena, item));
        return node;
    case JSON_ARRAY:
        node = af_node_list(arena);
        json_array_foreach (json, index, item)
            af_node_add(arena, node, af_json_node(arena, item));
        return node;
    case JSON_STRING:
        node = af_node_text(arena, json_string_value(json));
        node->quoted = true;
        return node;
    case JSON_INTEGER:
        return af_node_plain(arena, af_arena_printf(arena, "%lld", json_integer_value(json)));
    case JSON_REAL:
        return af_node_plain(arena, af_double_text(json_real_value(json)).text);
    default:
        return af_node_plain(arena, json_is_null(json)   ? "null"
                                    : json_is_true(json) ? "true"
                                                         : "false");
    }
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
