/* What a node tells clients so that they can follow their worlds. */
#pragma once

#include "server/call/call.h"

/* For the Welcome. */
AfPulse *af_pulse_begin(af_connection *connection, bool wants_more, af_arena *arena);
/* If it is time. */
void af_pulses_send(af_server *server);

/* Sends MOVED, and nothing after it. `place` may be NULL. */
void af_turn_away(af_connection *connection, uint64_t id, const AfPlace *place, const char *why);
/* The same for a client's call, which is finished. */
void af_call_turn_away(af_call *call, const AfPlace *place, const char *why);
