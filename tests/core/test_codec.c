/* Our encoder and decoder against protobuf-c's, on random messages and on damaged ones. */
#include <math.h>
#include <string.h>

#include "proto/wire/check.h"
#include "proto/wire/pack.h"
#include "proto/wire/reflect.h"
#include "proto/wire/unpack.h"
#include "tests/core/fixture.h"

enum { MESSAGES = 20000, DAMAGES = 8, LONG_TEXT_BYTES = 300 };

static const ProtobufCMessageDescriptor *const types[] = {
    &af_request__descriptor, &af_reply__descriptor,  &af_event__descriptor,
    &af_answer__descriptor,  &af_tagged__descriptor, &af_profile__descriptor};

static unsigned seed = 1;

static unsigned below(unsigned bound)
{
    seed = seed * 1664525 + 1013904223;
    return (unsigned)((uint64_t)seed * bound >> 32);
}

static char *any_text(void)
{
    size_t length = below(below(20) ? 20 : LONG_TEXT_BYTES);
    char *text = af_arena_alloc(&arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(1 + below(below(500) ? 127 : 255));
    return below(20) ? text : (char *)protobuf_c_empty_string;
}

static ProtobufCMessage *any_message(const ProtobufCMessageDescriptor *type);

static void fill(const ProtobufCFieldDescriptor *field, void *value)
{
    static const double reals[] = {0, -0.0, 1, -0.37, 1e30, NAN, INFINITY};
    double real = reals[below(AF_COUNT(reals) - (below(10) ? 2 : 0))];
    uint64_t whole = below(4) ? (UINT64_MAX - below(1000)) >> below(64) : 0;
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        *(void **)value = any_message(field->descriptor);
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        *(char **)value = any_text();
    else if (field->type == PROTOBUF_C_TYPE_BYTES)
        *(ProtobufCBinaryData *)value = (ProtobufCBinaryData){below(sizeof reals), (void *)reals};
    else if (field->type == PROTOBUF_C_TYPE_FLOAT)
        *(float *)value = (float)real;
    else if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        *(double *)value = real;
    else if (af_field_size(field) == sizeof whole)
        *(uint64_t *)value = whole;
    else
        *(uint32_t *)value = field->type == PROTOBUF_C_TYPE_ENUM && below(20) ? below(2) : whole;
}

static ProtobufCMessage *any_message(const ProtobufCMessageDescriptor *type)
{
    ProtobufCMessage *message = af_arena_message(&arena, type);
    for (unsigned left = type->n_fields ? below(5) : 0; left; left--) {
        const ProtobufCFieldDescriptor *field = &type->fields[below(type->n_fields)];
        bool is_long = field->label == PROTOBUF_C_LABEL_REPEATED && !below(8);
        for (unsigned count = is_long ? below(12) : 1; count; count--)
            fill(field, af_field_add(&arena, message, field));
    }
    return message;
}

static af_reader library_pack(const ProtobufCMessage *message)
{
    uint8_t *bytes = af_arena_alloc(&arena, protobuf_c_message_get_packed_size(message));
    return (af_reader){bytes, protobuf_c_message_pack(message, bytes)};
}

/* As af_unpacked_length expects. */
static void *alloc_after_size(void *context, size_t size)
{
    size_t *header = af_arena_alloc(context, sizeof size + size);
    *header = size;
    return header + 1;
}

static void free_nothing(void *context, void *memory)
{
    (void)context;
    (void)memory;
}

static void assert_same_bytes(af_reader a, af_reader b)
{
    assert_int_equal(a.size, b.size);
    assert_true(!a.size || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* True if it was plain. */
static bool assert_decoded_alike(const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                                 size_t size)
{
    ProtobufCAllocator allocator = {alloc_after_size, free_nothing, &arena};
    uint8_t *exact = af_copy(bytes, size); /* So that a sanitizer sees a read past the end. */
    const ProtobufCMessage *theirs = protobuf_c_message_unpack(type, &allocator, size, exact);
    const ProtobufCMessage *ours = af_arena_unpack(&arena, type, exact, size);
    free(exact);
    assert_int_equal(!ours, !theirs);
    if (!ours)
        return false;
    assert_same_bytes(library_pack(ours), library_pack(theirs));
    af_error our_error = {0}, their_error = {0};
    assert_int_equal(af_check_message(ours, &our_error), af_check_message(theirs, &their_error));
    assert_string_equal(our_error.text, their_error.text);
    return af_is_plain(ours);
}

static void messages_are_encoded_as_by_the_library(void **state)
{
    (void)state;
    for (int i = 0; i < MESSAGES; i++, af_arena_reset(&arena)) {
        const ProtobufCMessage *message = any_message(types[i % AF_COUNT(types)]);
        af_buffer ours = {0};
        af_pack(&ours, message);
        assert_same_bytes((af_reader){ours.bytes, ours.size}, library_pack(message));
        af_buffer_free(&ours);
    }
}

static void any_bytes_are_decoded_and_checked_as_by_the_library(void **state)
{
    (void)state;
    int plain = 0;
    for (int i = 0; i < MESSAGES; i++, af_arena_reset(&arena)) {
        const ProtobufCMessageDescriptor *type = types[i % AF_COUNT(types)];
        af_buffer bytes = {0};
        af_pack(&bytes, any_message(type));
        plain += assert_decoded_alike(type, bytes.bytes, bytes.size);
        af_pack(&bytes, any_message(type)); /* The two are merged. */
        for (int damages = 0; damages < DAMAGES && bytes.size; damages++) {
            assert_decoded_alike(type, bytes.bytes, bytes.size);
            assert_decoded_alike(type, bytes.bytes, below(bytes.size));
            bytes.bytes[below(bytes.size)] = below(4) ? below(256) : 0;
        }
        af_buffer_free(&bytes);
    }
    assert_in_range(plain, MESSAGES / 2, MESSAGES - 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(messages_are_encoded_as_by_the_library, set_up, tear_down),
        cmocka_unit_test_setup_teardown(any_bytes_are_decoded_and_checked_as_by_the_library, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
