/* What protobuf-c lets through and no handler should meet. */
#pragma once

#include "proto/wire/error.h"

/* Fails on bad UTF-8, a NUL in a string, NaN or infinity, an unknown enum number or an unknown
 * field, anywhere in a message from af_arena_unpack. Events and questions inside it are left out,
 * since each is checked and refused alone. */
bool af_check_message(const ProtobufCMessage *message, af_error *error);
