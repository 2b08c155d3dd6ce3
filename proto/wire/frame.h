/* Messages on a stream: each follows its length as a varint, and large ones travel in parts. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "proto/wire/error.h"

/* Appends a Request or a Reply as one frame, or as Part frames if it is too large for one. */
void af_frame_append(af_buffer *stream, const ProtobufCMessage *message);
/* The same for a Reply that holds this message. */
void af_frame_reply(af_buffer *stream, uint64_t id, AfReply__KindCase kind, const void *message);
void af_frame_error(af_buffer *stream, uint64_t id, const af_error *error);

/* Cuts a stream into messages. All zeroes is a new one. */
typedef struct {
    af_buffer input; /* Append what arrives here. */
    size_t taken;
    af_buffer parts;
    bool parts_complete;
} af_unframer;

typedef enum { AF_FRAME_READY, AF_FRAME_PARTIAL, AF_FRAME_BROKEN } af_frame_status;

/* On AF_FRAME_READY, `message` holds the next whole encoded message, its parts joined; it is valid
 * until the next call or until `input` grows. AF_FRAME_BROKEN fills `error` and is final. */
af_frame_status af_unframe(af_unframer *unframer, ProtobufCBinaryData *message, af_error *error);
/* The bytes received and not yet handed out. */
size_t af_unframer_pending(const af_unframer *unframer);
void af_unframer_free(af_unframer *unframer);
