#include <string.h>

#include "proto/wire/frame.h"
#include "tests/core/fixture.h"

static af_unframer unframer;
static af_buffer stream;
static ProtobufCBinaryData message;
static af_error error;

static int free_stream(void **state)
{
    af_unframer_free(&unframer);
    af_buffer_free(&stream);
    return tear_down(state);
}

#define FRAMING_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, free_stream)

static AfRequest *message_of(size_t text_length)
{
    AfRequest *request = AF_NEW(&arena, request);
    request->world = af_arena_alloc(&arena, text_length + 1);
    for (size_t i = 0; i < text_length; i++)
        request->world[i] = (char)('a' + i % 23);
    return request;
}

static af_frame_status feed(const void *bytes, size_t size)
{
    af_buffer_append(&unframer.input, bytes, size);
    return af_unframe(&unframer, &message, &error);
}

static void messages_survive_however_the_stream_is_cut(void **state)
{
    (void)state;
    static const size_t edges[] = {0, 124, 16380, AF_FRAME_BYTES_MAX - 6,
                                   2 * AF_FRAME_BYTES_MAX - 134};
    AfRequest *sent[AF_COUNT(edges) * 5];
    for (size_t i = 0; i < AF_COUNT(sent); i++) {
        sent[i] = message_of(edges[i % AF_COUNT(edges)] + i / AF_COUNT(edges));
        af_frame_append(&stream, &sent[i]->base);
    }
    size_t received = 0;
    for (size_t at = 0, size; at < stream.size; at += size) {
        size = 1 + roll(1u << roll(20));
        size = AF_LESSER(size, stream.size - at);
        af_frame_status status = feed(stream.bytes + at, size);
        for (; status == AF_FRAME_READY && received < AF_COUNT(sent); status = feed("", 0)) {
            AfRequest *got =
                af_arena_unpack(&arena, &af_request__descriptor, message.data, message.len);
            assert_string_equal(got->world, sent[received++]->world);
        }
        assert_int_equal(status, AF_FRAME_PARTIAL);
    }
    assert_int_equal(received, AF_COUNT(sent));
    assert_int_equal(af_unframer_pending(&unframer), 0);
}

static void a_sender_that_stays_ahead_does_not_grow_the_input(void **state)
{
    (void)state;
    af_frame_append(&stream, &message_of(100)->base);
    af_buffer_append(&unframer.input, stream.bytes, stream.size);
    for (int i = 0; i < 10000; i++)
        assert_int_equal(feed(stream.bytes, stream.size), AF_FRAME_READY);
    assert_in_range(unframer.input.capacity, 1, 10 * stream.size);
}

static void an_oversized_frame_is_refused_from_its_length_alone(void **state)
{
    (void)state;
    assert_int_equal(feed("\x80\x80\x40", 3), AF_FRAME_PARTIAL); /* The limit itself. */
    af_unframer_free(&unframer);
    assert_int_equal(feed("\x81\x80\x40", 3), AF_FRAME_BROKEN);
    assert_non_null(strstr(error.text, "limit of 1048576 bytes"));
    af_unframer_free(&unframer);
    assert_int_equal(feed("\x80\x80\x80\x80\x80", 5), AF_FRAME_BROKEN);
}

static void parts_past_the_limit_of_a_message_are_refused(void **state)
{
    (void)state;
    AfPart part = AF_PART__INIT;
    AfPartFrame frame = AF_PART_FRAME__INIT;
    part.data.len = AF_FRAME_BYTES_MAX / 2;
    part.data.data = af_arena_alloc(&arena, part.data.len);
    frame.part = &part;
    af_frame_append(&stream, &frame.base);
    for (size_t size = 0; size < AF_MESSAGE_BYTES_MAX; size += part.data.len)
        assert_int_equal(feed(stream.bytes, stream.size), AF_FRAME_PARTIAL);
    assert_int_equal(feed(stream.bytes, stream.size), AF_FRAME_BROKEN);
    assert_non_null(strstr(error.text, "limit of 67108864 bytes"));
}

static void random_bytes_never_give_more_than_came(void **state)
{
    (void)state;
    static const uint8_t likely[] = {0, 1, 2, 3, 5, 0x0a, 0x10, 0x7a, 0x7a, 0x80, 0xff};
    for (int attempt = 0; attempt < 5000; attempt++) {
        uint8_t bytes[24];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = likely[roll(AF_COUNT(likely))];
        size_t given = 0;
        for (bool ready = feed(bytes, sizeof bytes) == AF_FRAME_READY; ready;
             ready = feed("", 0) == AF_FRAME_READY)
            given += 1 + message.len;
        assert_in_range(given + af_unframer_pending(&unframer), 0, sizeof bytes);
        af_unframer_free(&unframer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRAMING_TEST(messages_survive_however_the_stream_is_cut),
        FRAMING_TEST(a_sender_that_stays_ahead_does_not_grow_the_input),
        FRAMING_TEST(an_oversized_frame_is_refused_from_its_length_alone),
        FRAMING_TEST(parts_past_the_limit_of_a_message_are_refused),
        FRAMING_TEST(random_bytes_never_give_more_than_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
