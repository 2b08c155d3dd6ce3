#include "proto/forms/json.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "affect/v1/protocol.pb-c.h"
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

static json_t *real_json(double number, style how)
{
    if (isfinite(number) || how == FRIENDLY)
        return or_null(json_real(number));
    return json_string(isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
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
        return real_json(strtod(af_float_text(*(const float *)value).text, NULL), how);
    case PROTOBUF_C_TYPE_DOUBLE:
        return real_json(*(const double *)value, how);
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

static bool is_one_of(af_field *field, const char *const *names)
{
    while (*names && strcmp(*names, field->name) != 0)
        names++;
    return *names;
}

#define IS_ONE_OF(field, ...) is_one_of(field, (const char *const[]){__VA_ARGS__, NULL})

/* Whether a field is empty because it was not fetched, so that a zero would be untrue. */
static bool is_unknown(const ProtobufCMessage *message, af_field *field)
{
    af_type *type = message->descriptor;
    if (type == &af_character_state__descriptor)
        return IS_ONE_OF(field, "outputs") ||
               (!((const AfCharacterState *)message)->default_mood && /* It is in every full one. */
                IS_ONE_OF(field, "feelings", "prospects", "archetype", "groups", "memories",
                          "opinions", "goals", "in_mind", "ties", "pronouns"));
    if (type == &af_world_info__descriptor) /* Only one that is changing nodes has no clock. */
        return !((const AfWorldInfo *)message)->clock;
    return (type == &af_answer__descriptor && IS_ONE_OF(field, "terms")) ||
           (type == &af_token__descriptor && IS_ONE_OF(field, "secret"));
}

static bool shows_zero(const ProtobufCMessage *message, af_field *field, style how)
{
    if (field->label != PROTOBUF_C_LABEL_REPEATED &&
        (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF || field->type == PROTOBUF_C_TYPE_MESSAGE))
        return false;
    if (how == FRIENDLY)
        return !is_unknown(message, field);
    return field->type == PROTOBUF_C_TYPE_UINT32 && IS_ONE_OF(field, "event");
}

static json_t *message_json(const ProtobufCMessage *message, style how)
{
    af_type *type = message->descriptor;
    json_t *object = json_object();
    for (af_field *field = type->fields; field && field < type->fields + type->n_fields; field++)
        if (af_field_count(message, field) || shows_zero(message, field, how))
            json_object_set_new(object, how == FRIENDLY ? field->name : af_json_name(field).text,
                                field_json(message, field, how));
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

static af_node *scalar_node(af_arena *arena, json_t *json)
{
    if (json_is_string(json)) {
        af_node *node = af_node_text(arena, json_string_value(json));
        node->quoted = true;
        return node;
    }
    if (json_is_integer(json))
        return af_node_plain(arena, af_arena_printf(arena, "%lld", json_integer_value(json)));
    if (json_is_real(json))
        return af_node_plain(arena, af_double_text(json_real_value(json)).text);
    return af_node_plain(arena, json_is_null(json)   ? "null"
                                : json_is_true(json) ? "true"
                                                     : "false");
}

static af_node *numbered_node(af_arena *arena, json_t *json, uint32_t *count)
{
    const char *key;
    size_t index;
    json_t *item;
    af_node *node = json_is_object(json)  ? af_node_map(arena)
                    : json_is_array(json) ? af_node_list(arena)
                                          : scalar_node(arena, json);
    node->place.column = ++*count;
    json_array_foreach (json, index, item)
        af_node_add(arena, node, numbered_node(arena, item, count));
    json_object_foreach (json, key, item) {
        af_node *name = af_node_text(arena, key), *value = numbered_node(arena, item, count);
        name->place = value->place;
        af_node_pair(arena, node, name, value);
    }
    return node;
}

af_node *af_json_node(af_arena *arena, json_t *json)
{
    return numbered_node(arena, json, &(uint32_t){0});
}

bool af_json_locate(const af_node *node, af_place place, af_error *error)
{
    for (size_t i = 0; i < node->count; i++) {
        if (!af_json_locate(node->items[i], place, error))
            continue;
        if (node->keys)
            af_error_prepend(error, "%s", node->keys[i]->text);
        else
            af_error_prepend(error, "%zu", i);
        return true;
    }
    return node->place.column == place.column;
}

json_t *af_node_json(const af_node *node)
{
    if (node->kind == AF_NODE_SCALAR) {
        if (af_node_is_null(node))
            return json_null();
        json_t *literal = node->quoted ? NULL : json_loads(node->text, JSON_DECODE_ANY, NULL);
        return literal ? literal : or_null(json_string(node->text));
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

static int append(const char *bytes, size_t size, void *out)
{
    af_buffer_append(out, bytes, size);
    return 0;
}

static void append_key(af_buffer *out, const char *key, size_t flags)
{
    json_t *name = json_string_nocheck(key);
    af_json_append(out, name, flags);
    af_buffer_append(out, ":", 1);
    json_decref(name);
}

/* jansson gives every number the same precision, which either rounds a double or writes 0.1 with 17
 * digits. */
void af_json_append(af_buffer *out, json_t *json, size_t flags)
{
    const char *key;
    size_t index = 0;
    json_t *item;
    if (json_is_object(json)) {
        af_buffer_append(out, "{", 1);
        json_object_foreach (json, key, item) {
            af_buffer_append(out, ",", index++ > 0);
            append_key(out, key, flags);
            af_json_append(out, item, flags);
        }
        af_buffer_append(out, "}", 1);
    } else if (json_is_array(json)) {
        af_buffer_append(out, "[", 1);
        json_array_foreach (json, index, item) {
            af_buffer_append(out, ",", index > 0);
            af_json_append(out, item, flags);
        }
        af_buffer_append(out, "]", 1);
    } else if (json_is_real(json)) {
        af_buffer_printf(out, "%s", af_with_point(af_double_text(json_real_value(json))).text);
    } else {
        json_dump_callback(json, append, out, flags | JSON_ENCODE_ANY);
    }
}

char *af_node_json_text(af_arena *arena, const af_node *node)
{
    json_t *json = af_node_json(node);
    af_buffer line = {0};
    af_json_append(&line, json, JSON_ENSURE_ASCII);
    char *text = memcpy(af_arena_alloc(arena, line.size + 1), line.bytes, line.size);
    af_buffer_free(&line);
    json_decref(json);
    return text;
}
