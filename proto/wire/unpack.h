/* Decodes messages into an arena, for the functions that arena.h declares. What any encoder of our
 * schema writes is read here in one pass, several times as fast as protobuf-c does it. All else,
 * such as an unknown field, a message in two pieces or broken bytes, is left to protobuf-c. */
#pragma once

#include "proto/wire/arena.h"

extern ProtobufCMessageUnknownField af_plain_mark;

/* True if, as it was decoded, it held at any depth only ASCII text without a NUL, finite numbers,
 * and known fields and enum numbers. Then there is nothing in it to check or to compose. */
static inline bool af_is_plain(const ProtobufCMessage *message)
{
    return message->unknown_fields == &af_plain_mark;
}

static inline bool af_enum_has(const ProtobufCEnumDescriptor *type, int number)
{
    return (unsigned)number < type->n_values; /* Ours have no gaps. */
}
