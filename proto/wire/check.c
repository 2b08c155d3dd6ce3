#include "proto/wire/check.h"

#include <math.h>
#include <string.h>
#include <unistr.h>

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/reflect.h"
#include "proto/wire/unpack.h"

static bool check_text(const char *field, const char *text, af_error *error)
{
    size_t length = af_unpacked_length(text), ascii = 0;
    while ((signed char)text[ascii] > 0)
        ascii++;
    if (ascii == length)
        return true;
    if (strlen(text) != length)
        return af_fail(error, AF_CODE_INVALID, "%s holds a NUL byte; send text without one", field);
    if (u8_check((const uint8_t *)text, length))
        return af_fail(error, AF_CODE_INVALID, "%s is not valid UTF-8; encode it as UTF-8", field);
    return true;
}

static bool check_finite(const char *field, double number, af_error *error)
{
    return isfinite(number) || af_fail(error, AF_CODE_INVALID, "%s is %s; send a finite number",
                                       field, isnan(number) ? "NaN" : "infinite");
}

static bool check_enum(const ProtobufCFieldDescriptor *field, int number, af_error *error)
{
    const ProtobufCEnumDescriptor *type = field->descriptor;
    return af_enum_has(type, number) ||
           af_fail(error, AF_CODE_INVALID, "%s is %d, which is no %s; use 1 to %u", field->name,
                   number, type->short_name, type->n_values - 1);
}

static bool check_value(const ProtobufCFieldDescriptor *field, const void *value, af_error *error)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return check_text(field->name, *(char *const *)value, error);
    case PROTOBUF_C_TYPE_FLOAT:
        return check_finite(field->name, *(const float *)value, error);
    case PROTOBUF_C_TYPE_DOUBLE:
        return check_finite(field->name, *(const double *)value, error);
    case PROTOBUF_C_TYPE_ENUM:
        return check_enum(field, *(const int *)value, error);
    case PROTOBUF_C_TYPE_MESSAGE: {
        const ProtobufCMessage *inner = *(ProtobufCMessage *const *)value;
        return !inner || af_check_message(inner, error);
    }
    default:
        return true;
    }
}

static bool check_list(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field,
                       af_error *error)
{
    if (field->descriptor == &af_event__descriptor || field->descriptor == &af_question__descriptor)
        return true;
    for (size_t i = 0, count = af_field_count(message, field); i < count; i++) {
        const void *value = af_field_at(message, field, i);
        if (check_value(field, value, error))
            continue;
        if (!af_field_is_map(field))
            return af_within(error, "%zu", i);
        af_error_descend(error); /* A path goes from a key straight into its value. */
        return af_within(error, "%s", (*(af_map_entry *const *)value)->key);
    }
    return true;
}

bool af_check_message(const ProtobufCMessage *message, af_error *error)
{
    const ProtobufCMessageDescriptor *type = message->descriptor;
    if (af_is_plain(message))
        return true;
    if (message->n_unknown_fields)
        return af_fail(error, AF_CODE_INVALID,
                       "%s has no field %u in this daemon; use its schema, or upgrade it",
                       type->short_name, message->unknown_fields[0].tag);
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        const char *base = (const char *)message;
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF &&
            *(const uint32_t *)(base + field->quantifier_offset) != field->id)
            continue;
        if (!(field->label == PROTOBUF_C_LABEL_REPEATED
                  ? check_list(message, field, error)
                  : check_value(field, base + field->offset, error)))
            return af_within(error, "%s", field->name);
    }
    return true;
}
