/* How a node comes to own a world. A host without a claim asks the database before each call: the
 * world is then loaded, or made here, or the call is sent on. */
#pragma once

#include "server/worlds/host.h"
#include "storage/postgres/worlds.h"

/* True if the host's first call has been dealt with, or must wait. */
bool af_claim_intercepts(af_host *host);
/* The database has given this node a world. */
void af_claim_gift(af_server *server, const char *name);

/* Whether a cut is to hold every page, so that its snapshot can shed the older pieces. */
bool af_claim_begin_cut(af_claim *claim, bool must_be_whole);
af_piece_label af_claim_label(af_host *host, size_t size, bool is_last);

/* From the first two cells of locate() or take(). */
AfPlace af_place_of(const PGresult *rows);
const char *af_moved_text(af_arena *arena, const char *world, const AfPlace *place);
