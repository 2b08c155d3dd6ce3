#include "proto/wire/frame.h"

#include "proto/wire/limits.h"
#include "proto/wire/pack.h"

enum {
    VARINT_BYTES_MAX = 5,
    PART_BYTES = AF_FRAME_BYTES_MAX - 64,
    PART_FRAME_KEY = 15 << 3 | PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED,
};

void af_frame_append(af_buffer *stream, const ProtobufCMessage *message)
{
    size_t start = stream->size, size = af_pack_delimited(stream, message);
    if (size <= AF_FRAME_BYTES_MAX)
        return;
    af_buffer whole = *stream;
    uint8_t *bytes = whole.bytes + whole.size - size;
    *stream = (af_buffer){0};
    af_buffer_append(stream, whole.bytes, start);
    AfPart part = AF_PART__INIT;
    AfPartFrame frame = AF_PART_FRAME__INIT;
    frame.part = &part;
    for (size_t at = 0; at < size; at += part.data.len) {
        part.data = (ProtobufCBinaryData){AF_LESSER(size - at, PART_BYTES), bytes + at};
        part.last = at + part.data.len == size;
        af_pack_delimited(stream, &frame.base);
    }
    af_buffer_free(&whole);
}

static af_frame_status next_frame(af_unframer *unframer, ProtobufCBinaryData *frame,
                                  af_error *error)
{
    size_t left = unframer->input.size - unframer->taken, header = 0;
    uint64_t size = 0;
    for (bool more = true; more; header++) {
        if (header == left)
            return AF_FRAME_PARTIAL;
        uint8_t byte = unframer->input.bytes[unframer->taken + header];
        size |= (uint64_t)(byte & 0x7f) << (7 * header);
        more = byte & 0x80;
        if (size > AF_FRAME_BYTES_MAX || (more && header + 1 == VARINT_BYTES_MAX)) {
            af_error_set(error, AF_CODE_PROTOCOL,
                         "a frame's length is over the limit of %u bytes; prefix each message with "
                         "its length as a varint, and send a larger one in parts",
                         AF_FRAME_BYTES_MAX);
            return AF_FRAME_BROKEN;
        }
    }
    if (left - header < size)
        return AF_FRAME_PARTIAL;
    *frame = (ProtobufCBinaryData){size, unframer->input.bytes + unframer->taken + header};
    unframer->taken += header + size;
    return AF_FRAME_READY;
}

static bool add_part(af_unframer *unframer, ProtobufCBinaryData bytes, af_error *error)
{
    af_arena arena = {0};
    AfPartFrame *frame = af_arena_unpack(&arena, &af_part_frame__descriptor, bytes.data, bytes.len);
    bool ok = true;
    if (!frame || !frame->part) {
        ok = af_fail(error, AF_CODE_PROTOCOL,
                     "expected a Part; send a message's parts back to back and mark the last");
    } else if (unframer->parts.size + frame->part->data.len > AF_MESSAGE_BYTES_MAX) {
        ok = af_fail(error, AF_CODE_PROTOCOL,
                     "a message is over the limit of %u bytes; split it into several requests",
                     AF_MESSAGE_BYTES_MAX);
    } else {
        af_buffer_append(&unframer->parts, frame->part->data.data, frame->part->data.len);
        unframer->parts_complete = frame->part->last;
    }
    af_arena_free(&arena);
    return ok;
}

static void drop_taken(af_unframer *unframer)
{
    af_buffer_consume(&unframer->input, unframer->taken);
    unframer->taken = 0;
}

af_frame_status af_unframe(af_unframer *unframer, ProtobufCBinaryData *message, af_error *error)
{
    /* A sender that stays ahead never lets the input run dry. */
    if (unframer->taken > unframer->input.size / 2)
        drop_taken(unframer);
    if (unframer->parts_complete) {
        af_buffer_free(&unframer->parts);
        unframer->parts_complete = false;
    }
    af_frame_status status;
    while ((status = next_frame(unframer, message, error)) == AF_FRAME_READY) {
        if (!unframer->parts.size && !(message->len && message->data[0] == PART_FRAME_KEY))
            return AF_FRAME_READY;
        if (!add_part(unframer, *message, error))
            return AF_FRAME_BROKEN;
        if (unframer->parts_complete) {
            *message = (ProtobufCBinaryData){unframer->parts.size, unframer->parts.bytes};
            return AF_FRAME_READY;
        }
    }
    drop_taken(unframer);
    return status;
}

size_t af_unframer_pending(const af_unframer *unframer)
{
    return unframer->input.size - unframer->taken +
           (unframer->parts_complete ? 0 : unframer->parts.size);
}

void af_unframer_free(af_unframer *unframer)
{
    af_buffer_free(&unframer->input);
    af_buffer_free(&unframer->parts);
    *unframer = (af_unframer){0};
}

void af_frame_reply(af_buffer *stream, uint64_t id, AfReply__KindCase kind, const void *message)
{
    AfReply reply = AF_REPLY__INIT;
    reply.id = id;
    reply.kind_case = kind;
    reply.done = (void *)message; /* All kinds are members of one union. */
    af_frame_append(stream, &reply.base);
}

void af_frame_error(af_buffer *stream, uint64_t id, const af_error *error)
{
    af_arena arena = {0};
    af_frame_reply(stream, id, AF_REPLY__KIND_ERROR, af_error_to_message(error, &arena));
    af_arena_free(&arena);
}
