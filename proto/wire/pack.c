#include "proto/wire/pack.h"

#include <endian.h>
#include <string.h>

#include "proto/wire/reflect.h"

enum { VARINT_BYTES_MAX = 10 };

static inline uint8_t *reserve(af_buffer *out, size_t size)
{
    return out->capacity - out->size > size ? out->bytes + out->size : af_buffer_reserve(out, size);
}

static inline size_t write_varint(uint8_t *to, uint64_t number)
{
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        to[size++] = (uint8_t)(number | 0x80);
    to[size++] = (uint8_t)number;
    return size;
}

static inline void put_varint(af_buffer *out, uint64_t number)
{
    size_t size = write_varint(reserve(out, VARINT_BYTES_MAX), number);
    out->size += size;
}

static inline void put_bytes(af_buffer *out, const void *bytes, size_t size)
{
    if (size)
        memcpy(reserve(out, size), bytes, size);
    out->size += size;
}

/* A length gets one byte at first, and what follows is moved if it turns out to need more. */
static inline size_t open_length(af_buffer *out)
{
    put_varint(out, 0);
    return out->size;
}

static inline size_t close_length(af_buffer *out, size_t start)
{
    size_t length = out->size - start;
    if (length >= 0x80) {
        size_t more = write_varint((uint8_t[VARINT_BYTES_MAX]){0}, length) - 1;
        reserve(out, more);
        memmove(out->bytes + start + more, out->bytes + start, length);
        out->size += more;
    }
    write_varint(out->bytes + start - 1, length);
    return length;
}

static void put_value(af_buffer *out, const ProtobufCFieldDescriptor *field, const void *value)
{
    ProtobufCBinaryData bytes;
    uint32_t narrow;
    uint64_t wide;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        af_pack_delimited(out, *(const ProtobufCMessage *const *)value);
        return;
    case PROTOBUF_C_TYPE_FLOAT:
        memcpy(&narrow, value, sizeof narrow);
        put_bytes(out, &(uint32_t){htole32(narrow)}, sizeof narrow);
        return;
    case PROTOBUF_C_TYPE_DOUBLE:
        memcpy(&wide, value, sizeof wide);
        put_bytes(out, &(uint64_t){htole64(wide)}, sizeof wide);
        return;
    case PROTOBUF_C_TYPE_STRING:
        bytes.data = (uint8_t *)*(char *const *)value;
        bytes.len = bytes.data ? strlen((char *)bytes.data) : 0;
        break;
    case PROTOBUF_C_TYPE_BYTES:
        bytes = *(const ProtobufCBinaryData *)value;
        break;
    default:
        put_varint(out, field->type == PROTOBUF_C_TYPE_BOOL     ? *(const int *)value != 0
                        : field->type == PROTOBUF_C_TYPE_ENUM   ? (uint64_t)(*(const int *)value)
                        : field->type == PROTOBUF_C_TYPE_UINT32 ? *(const uint32_t *)value
                                                                : *(const uint64_t *)value);
        return;
    }
    put_varint(out, bytes.len);
    put_bytes(out, bytes.data, bytes.len);
}

static inline void put_field(af_buffer *out, const ProtobufCFieldDescriptor *field,
                             const void *value)
{
    put_varint(out, field->id << 3 | af_field_wire_type(field));
    put_value(out, field, value);
}

static void put_list(af_buffer *out, const ProtobufCFieldDescriptor *field, const char *items,
                     size_t count)
{
    size_t size = af_field_size(field);
    if (!(field->flags & PROTOBUF_C_FIELD_FLAG_PACKED)) {
        for (size_t i = 0; i < count; i++)
            put_field(out, field, items + i * size);
        return;
    }
    put_varint(out, field->id << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
    size_t start = open_length(out);
    for (size_t i = 0; i < count; i++)
        put_value(out, field, items + i * size);
    close_length(out, start);
}

/* For a single field. A oneof's chosen member is written even if it is zero. */
static inline bool is_written(const ProtobufCFieldDescriptor *field, const void *value)
{
    bool is_chosen = field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return *(void *const *)value;
    case PROTOBUF_C_TYPE_STRING: {
        const char *text = *(char *const *)value;
        return text && text != field->default_value && (is_chosen || *text);
    }
    case PROTOBUF_C_TYPE_BYTES:
        return is_chosen || ((const ProtobufCBinaryData *)value)->len;
    case PROTOBUF_C_TYPE_FLOAT:
        return is_chosen || *(const float *)value != 0;
    case PROTOBUF_C_TYPE_DOUBLE:
        return is_chosen || *(const double *)value != 0;
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        return is_chosen || *(const uint64_t *)value;
    default:
        return is_chosen || *(const uint32_t *)value;
    }
}

void af_pack(af_buffer *out, const ProtobufCMessage *message)
{
    const char *base = (const char *)message;
    const ProtobufCFieldDescriptor *field = message->descriptor->fields; /* NULL if it has none. */
    for (unsigned left = message->descriptor->n_fields; left; left--, field++) {
        const void *value = base + field->offset, *quantifier = base + field->quantifier_offset;
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF &&
            *(const uint32_t *)quantifier != field->id)
            continue;
        if (field->label != PROTOBUF_C_LABEL_REPEATED) {
            if (is_written(field, value))
                put_field(out, field, value);
        } else if (*(const size_t *)quantifier) {
            put_list(out, field, *(char *const *)value, *(const size_t *)quantifier);
        }
    }
    for (unsigned i = 0; i < message->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *unknown = &message->unknown_fields[i];
        put_varint(out, (uint64_t)unknown->tag << 3 | unknown->wire_type);
        put_bytes(out, unknown->data, unknown->len);
    }
}

size_t af_pack_delimited(af_buffer *out, const ProtobufCMessage *message)
{
    size_t start = open_length(out);
    if (message)
        af_pack(out, message);
    return close_length(out, start);
}
