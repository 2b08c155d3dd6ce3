/* Tells a client where a world is, or sends it to another node. Once a connection has been turned
 * away none of its later requests runs, so that the client can send them all again in their order.
 */
#pragma once

#include "server/net/connection.h"
#include "storage/postgres/postgres.h"

/* From the first two cells of locate(), take() or hand_over(). */
AfPlace af_place_of(const PGresult *rows);
const char *af_moved_text(af_arena *arena, const char *world, const AfPlace *place);
/* Finishes the call with that place. */
void af_call_place(af_call *call, const AfPlace *place);

/* Sends MOVED, and nothing after it. `place` may be NULL. */
void af_turn_away(af_connection *connection, uint64_t id, const AfPlace *place, const char *why);
/* The same for a client's call, which is finished. */
void af_call_turn_away(af_call *call, const AfPlace *place, const char *why);
