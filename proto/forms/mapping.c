/* Protobuf's JSON mapping to messages. */
#include <float.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

#include "proto/forms/json.h"
#include "proto/forms/scalar.h"
#include "proto/forms/shape.h"
#include "proto/wire/reflect.h"

static bool wrong(af_error *error, af_field *field, const char *wanted)
{
    return af_fail(error, AF_CODE_INVALID, "%s must be %s", af_json_name(field).text, wanted);
}

/* Numbers may come as text. */
static const char *number_text(af_arena *arena, const json_t *json)
{
    if (json_is_integer(json))
        return af_arena_printf(arena, "%lld", json_integer_value(json));
    if (json_is_real(json))
        return af_arena_printf(arena, "%.17g", json_real_value(json));
    return json_is_string(json) ? json_string_value(json) : "";
}

static bool read_number(af_field *field, const char *text, void *value, af_error *error)
{
    af_word name = af_json_name(field);
    bool is_negative = field->type == PROTOBUF_C_TYPE_INT64 && *text == '-';
    double real = 0;
    uint64_t whole = 0;
    bool ok;
    switch (field->type) {
    case PROTOBUF_C_TYPE_DOUBLE:
        return af_number_parse(name.text, text, value, error);
    case PROTOBUF_C_TYPE_FLOAT:
        ok = af_number_parse(name.text, text, &real, error) &&
             (fabs(real) <= FLT_MAX || wrong(error, field, "a smaller number"));
        *(float *)value = ok ? (float)real : 0;
        return ok;
    case PROTOBUF_C_TYPE_UINT32:
        ok = af_whole_parse(name.text, text, UINT32_MAX, &whole, error);
        *(uint32_t *)value = (uint32_t)whole;
        return ok;
    case PROTOBUF_C_TYPE_INT64:
        ok = af_whole_parse(name.text, text + is_negative, INT64_MAX, &whole, error);
        *(int64_t *)value = is_negative ? -(int64_t)whole : (int64_t)whole;
        return ok;
    default:
        return af_whole_parse(name.text, text, UINT64_MAX, value, error);
    }
}

static bool read_enum(af_field *field, const json_t *json, int *value, af_error *error)
{
    if (!json_is_string(json)) {
        json_int_t number = json_is_integer(json) ? json_integer_value(json) : -1;
        *value = number >= 0 && number <= INT32_MAX ? (int)number : -1;
        return protobuf_c_enum_descriptor_get_value(field->descriptor, *value) ||
               wrong(error, field, "the name or the number of one of its values");
    }
    const ProtobufCEnumDescriptor *type = field->descriptor;
    for (unsigned i = 0; i < type->n_values; i++) {
        if (af_same_keyword(type->values[i].name, json_string_value(json))) {
            *value = type->values[i].value;
            return true;
        }
    }
    return (*value = af_word_parse(type, json_string_value(json), error));
}

/* The mapping allows both alphabets, with padding or without. */
static bool read_bytes(af_arena *arena, const json_t *json, ProtobufCBinaryData *bytes)
{
    const char *text = json_string_value(json);
    if (!text)
        return false;
    size_t length = strcspn(text, "=");
    bytes->data = af_arena_alloc(arena, length + 1);
    return !text[length + strspn(text + length, "=")] &&
           sodium_base642bin(bytes->data, length, text, length, NULL, &bytes->len, NULL,
                             strpbrk(text, "-_") ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                                 : sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0;
}

static bool read_value(af_arena *arena, json_t *json, ProtobufCMessage *message, af_field *field,
                       af_error *error)
{
    void *value = af_field_add(arena, message, field);
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        *(char **)value = af_arena_text(arena, json_is_string(json) ? json_string_value(json) : "");
        return json_is_string(json) || wrong(error, field, "a string");
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)value = json_is_true(json);
        return json_is_boolean(json) || wrong(error, field, "true or false");
    case PROTOBUF_C_TYPE_ENUM:
        return read_enum(field, json, value, error);
    case PROTOBUF_C_TYPE_BYTES:
        return read_bytes(arena, json, value) || wrong(error, field, "a string in base64");
    case PROTOBUF_C_TYPE_MESSAGE:
        *(void **)value = af_arena_message(arena, field->descriptor);
        return af_mapping_read(arena, json, *(void **)value, error);
    default:
        return read_number(field, number_text(arena, json), value, error);
    }
}

static bool read_field(af_arena *arena, json_t *json, ProtobufCMessage *message, af_field *field,
                       af_error *error)
{
    json_t *item;
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return read_value(arena, json, message, field, error);
    if (!af_field_is_map(field)) {
        size_t index;
        json_array_foreach (json, index, item)
            if (!json_is_null(item) && !read_value(arena, item, message, field, error))
                return af_within(error, "%zu", index);
        return json_is_array(json) || wrong(error, field, "a list");
    }
    const char *key;
    af_field *value_field = &((af_type *)field->descriptor)->fields[1];
    json_object_foreach (json, key, item) {
        if (json_is_null(item) && !af_entry_may_be_empty(value_field))
            continue;
        af_map_entry *entry = af_arena_message(arena, field->descriptor);
        *(void **)af_field_add(arena, message, field) = entry;
        entry->key = af_arena_text(arena, key);
        if (!read_value(arena, item, &entry->base, value_field, error))
            return af_within(error, "%s", key);
    }
    return json_is_object(json) || wrong(error, field, "an object");
}

static af_field *field_named(af_type *type, const char *key, af_error *error)
{
    af_speller speller = {.word = key};
    for (size_t i = 0; i < type->n_fields; i++)
        if (af_same_keyword(type->fields[i].name, key))
            return &type->fields[i];
    for (size_t i = 0; i < type->n_fields; i++)
        af_speller_offer(&speller, af_json_name(&type->fields[i]).text);
    af_error_set(error, AF_CODE_INVALID, "%s has no field \"%.100s\"%s", type->short_name, key,
                 speller.hint);
    return NULL;
}

/* The field that has already been given for this one or, in a oneof, in its place. */
static af_field *rival_of(const ProtobufCMessage *message, af_field *field)
{
    if (!(field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF))
        return af_field_count(message, field) ? field : NULL;
    uint32_t chosen;
    memcpy(&chosen, (const char *)message + field->quantifier_offset, sizeof chosen);
    return protobuf_c_message_descriptor_get_field(message->descriptor, chosen);
}

bool af_mapping_read(af_arena *arena, json_t *json, ProtobufCMessage *message, af_error *error)
{
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        if (json_is_null(value))
            continue;
        af_field *field = field_named(message->descriptor, key, error);
        if (!field)
            return false;
        af_field *rival = rival_of(message, field);
        if (rival)
            return af_fail(error, AF_CODE_INVALID, "\"%s\" is given beside \"%s\"; keep one", key,
                           af_json_name(rival).text);
        if (!read_field(arena, value, message, field, error))
            return af_within(error, "%s", field->name);
    }
    return json_is_object(json) || json_is_null(json) ||
           af_fail(error, AF_CODE_INVALID, "a %s must be a JSON object",
                   message->descriptor->short_name);
}
