/* From a request's bytes to whoever answers it: decoding, the hello, and the checks that need no
 * world. */
#pragma once

#include "server/call/call.h"

void af_call_start(af_connection *connection, ProtobufCBinaryData message);
/* Routes the connection's parked call, if it is ready to go. */
void af_call_unpark(af_connection *connection);
/* A call of the daemon's own, from another node's bytes. It may be unsound. */
af_call *af_call_unpack(af_server *server, af_reader bytes, void (*done)(af_call *));
