#include "proto/wire/unpack.h"

#include <endian.h>
#include <math.h>
#include <string.h>

#include "proto/wire/bump.h"
#include "proto/wire/reflect.h"

enum {
    /* A crafted message can decode to 90 times its size; honest large ones stay far below. */
    UNPACK_FACTOR = 40,
    UNPACK_SLACK_BYTES = 8 << 20,
    VARINT_BYTES_MAX = 10,
    PREFIX_BYTES_MAX = 5, /* Of a key or a length. */
    FIRST_ITEMS = 4,
};

ProtobufCMessageUnknownField af_plain_mark;

typedef struct {
    af_arena *arena;
    int64_t budget;
    const uint8_t *limit; /* The end of all the bytes. */
    uint64_t oddities;    /* Rises with each value that is not plain. */
} unpacking;

static inline void *take(unpacking *state, size_t size)
{
    state->budget -= (int64_t)size;
    return af_bump(state->arena, size);
}

/* A string follows its size, which is the only trace of its length that protobuf-c leaves. */
static inline void *take_after_size(unpacking *state, size_t size, size_t room)
{
    size_t *header = take(state, sizeof size + room);
    *header = size;
    return header + 1;
}

/* Each reader returns the place after what it has read, or NULL to give up. */
static inline const uint8_t *read_varint(const uint8_t *at, const uint8_t *end, int bytes_max,
                                         uint64_t *number)
{
    if (at < end && *at < 0x80) {
        *number = *at;
        return at + 1;
    }
    *number = 0;
    for (int i = 0; i < bytes_max && at < end; i++) {
        *number |= (uint64_t)(*at & 0x7f) << 7 * i;
        if (*at++ < 0x80)
            return at;
    }
    return NULL;
}

static inline const uint8_t *read_length(const uint8_t *at, const uint8_t *end, uint64_t *length)
{
    at = read_varint(at, end, PREFIX_BYTES_MAX, length);
    return at && *length <= (size_t)(end - at) ? at : NULL;
}

/* Eight bytes at a time. Taking 1 from each byte sets a top bit if any is 0. */
static inline char *copy_text(unpacking *state, const uint8_t *from, size_t length)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    char *text = take_after_size(state, length + 1, (length | 7) + 1);
    uint64_t word, odd = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, from + at, sizeof word);
        memcpy(text + at, &word, sizeof word);
        odd |= word | (word - ones);
    }
    uint64_t kept = (UINT64_C(1) << 8 * (length - at)) - 1, last = 0;
    if ((size_t)(state->limit - from) >= at + sizeof word)
        memcpy(&word, from + at, sizeof word);
    else
        word = *(uint64_t *)memcpy(&last, from + at, length - at);
    word = le64toh(word) & kept;
    odd |= (word | (word - ones)) & kept;
    memcpy(text + at, &(uint64_t){htole64(word)}, sizeof word);
    state->oddities += (odd & ones << 7) != 0;
    return text;
}

static inline const uint8_t *read_number(unpacking *state, const ProtobufCFieldDescriptor *field,
                                         const uint8_t *at, const uint8_t *end, void *value)
{
    uint64_t wide;
    uint32_t narrow;
    switch (field->type) {
    case PROTOBUF_C_TYPE_FLOAT:
        if ((size_t)(end - at) < sizeof narrow)
            return NULL;
        memcpy(&narrow, at, sizeof narrow);
        memcpy(value, &(uint32_t){le32toh(narrow)}, sizeof narrow);
        state->oddities += !isfinite(*(float *)value);
        return at + sizeof narrow;
    case PROTOBUF_C_TYPE_DOUBLE:
        if ((size_t)(end - at) < sizeof wide)
            return NULL;
        memcpy(&wide, at, sizeof wide);
        memcpy(value, &(uint64_t){le64toh(wide)}, sizeof wide);
        state->oddities += !isfinite(*(double *)value);
        return at + sizeof wide;
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        return read_varint(at, end, VARINT_BYTES_MAX, value);
    case PROTOBUF_C_TYPE_BOOL:
        at = read_varint(at, end, 1, &wide);
        *(protobuf_c_boolean *)value = wide != 0;
        return at;
    case PROTOBUF_C_TYPE_ENUM:
    case PROTOBUF_C_TYPE_UINT32:
        at = read_varint(at, end, VARINT_BYTES_MAX, &wide);
        *(uint32_t *)value = (uint32_t)wide;
        if (field->type == PROTOBUF_C_TYPE_ENUM)
            state->oddities += !af_enum_has(field->descriptor, *(int *)value);
        return at;
    default:
        return NULL;
    }
}

/* A list has room for FIRST_ITEMS, and then for the next power of two. */
static inline void *add_item(unpacking *state, char *message, const ProtobufCFieldDescriptor *field,
                             size_t item_size)
{
    size_t count = (*(size_t *)(message + field->quantifier_offset))++;
    char **items = (char **)(message + field->offset);
    if (!count)
        *items = take(state, FIRST_ITEMS * item_size);
    else if (count >= FIRST_ITEMS && !(count & (count - 1)))
        *items = memcpy(take(state, 2 * count * item_size), *items, count * item_size);
    return *items + count * item_size;
}

static ProtobufCMessage *read_message(unpacking *state, const ProtobufCMessageDescriptor *type,
                                      const uint8_t *at, const uint8_t *end);

/* A string, bytes, a message, or a packed list of numbers. */
static inline const uint8_t *read_delimited(unpacking *state, char *message,
                                            const ProtobufCFieldDescriptor *field,
                                            const uint8_t *at, const uint8_t *end)
{
    uint64_t length;
    if (!(at = read_length(at, end, &length)))
        return NULL;
    end = at + length;
    bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
    void *value = message + field->offset;
    if (field->type == PROTOBUF_C_TYPE_STRING) {
        value = is_list ? add_item(state, message, field, sizeof(char *)) : value;
        *(char **)value = copy_text(state, at, length);
    } else if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        ProtobufCMessage **inner = is_list ? add_item(state, message, field, sizeof *inner) : value;
        if ((!is_list && *inner) || !(*inner = read_message(state, field->descriptor, at, end)))
            return NULL;
    } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData *bytes =
            is_list ? add_item(state, message, field, sizeof *bytes) : value;
        *bytes =
            (ProtobufCBinaryData){length, length ? memcpy(take(state, length), at, length) : NULL};
    } else {
        for (size_t size = af_field_size(field); is_list && at && at < end;)
            at = read_number(state, field, at, end, add_item(state, message, field, size));
        return is_list ? at : NULL;
    }
    return end;
}

static inline const uint8_t *read_field(unpacking *state, const ProtobufCMessageDescriptor *type,
                                        char *message, const uint8_t *at, const uint8_t *end)
{
    uint64_t key;
    if (!(at = read_varint(at, end, PREFIX_BYTES_MAX, &key)) || key > UINT32_MAX)
        return NULL;
    uint32_t id = (uint32_t)key >> 3;
    const ProtobufCFieldDescriptor *field = id - 1 < type->n_fields && type->fields[id - 1].id == id
                                                ? &type->fields[id - 1]
                                                : protobuf_c_message_descriptor_get_field(type, id);
    if (!field)
        return NULL;
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        uint32_t *chosen = (uint32_t *)(message + field->quantifier_offset);
        if (*chosen)
            return NULL;
        *chosen = id;
    }
    if ((key & 7) == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED)
        return read_delimited(state, message, field, at, end);
    if ((key & 7) != af_field_wire_type(field))
        return NULL;
    return read_number(state, field, at, end,
                       field->label == PROTOBUF_C_LABEL_REPEATED
                           ? add_item(state, message, field, af_field_size(field))
                           : message + field->offset);
}

/* No type of ours holds itself, so the depth is bounded. */
static ProtobufCMessage *read_message(unpacking *state, const ProtobufCMessageDescriptor *type,
                                      const uint8_t *at, const uint8_t *end)
{
    ProtobufCMessage *message = take(state, type->sizeof_message);
    type->message_init(message);
    uint64_t oddities = state->oddities;
    while (at < end)
        if (!(at = read_field(state, type, (char *)message, at, end)) || state->budget < 0)
            return NULL;
    if (state->oddities == oddities)
        message->unknown_fields = &af_plain_mark;
    return message;
}

static void *library_alloc(void *context, size_t size)
{
    unpacking *state = context;
    return state->budget < 0 || size > (uint64_t)state->budget ? NULL
                                                               : take_after_size(state, size, size);
}

static void library_free(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static void *unpack(af_arena *arena, int64_t budget, const ProtobufCMessageDescriptor *type,
                    const uint8_t *bytes, size_t size)
{
    const uint8_t *end = size ? bytes + size : bytes;
    unpacking state = {arena, budget, end, 0};
    ProtobufCMessage *message = read_message(&state, type, bytes, end);
    ProtobufCAllocator allocator = {library_alloc, library_free, &state};
    return message ? message : protobuf_c_message_unpack(type, &allocator, size, bytes);
}

void *af_arena_unpack(af_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                      size_t size)
{
    return unpack(arena, (int64_t)size * UNPACK_FACTOR + UNPACK_SLACK_BYTES, type, bytes, size);
}

void *af_arena_unpack_trusted(af_arena *arena, const ProtobufCMessageDescriptor *type,
                              const uint8_t *bytes, size_t size)
{
    return unpack(arena, INT64_MAX, type, bytes, size);
}

size_t af_unpacked_length(const char *text)
{
    return text == protobuf_c_empty_string ? 0 : ((const size_t *)(const void *)text)[-1] - 1;
}

char *af_unpacked_text(af_arena *arena, const void *bytes, size_t length)
{
    unpacking state = {arena, .limit = (const uint8_t *)bytes + length};
    return copy_text(&state, bytes, length);
}

void *af_arena_clone(af_arena *arena, const ProtobufCMessage *message)
{
    af_buffer packed = {0};
    af_buffer_pack(&packed, message);
    void *clone = af_arena_unpack_trusted(arena, message->descriptor, packed.bytes, packed.size);
    af_buffer_free(&packed);
    return clone;
}
