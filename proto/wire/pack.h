/* Encodes messages for a connection. The bytes are those that protobuf-c would give, but it takes
 * one pass and little time over the fields that are not set, which in our schema are most. */
#pragma once

#include "proto/wire/buffer.h"

/* Appends the message. */
void af_pack(af_buffer *out, const ProtobufCMessage *message);
/* Appends its length as a varint, and then the message. Returns that length. */
size_t af_pack_delimited(af_buffer *out, const ProtobufCMessage *message);
