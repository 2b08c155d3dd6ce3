/* Readies a world that comes from a save or from the history to be served. What it has told its
 * clients and other worlds cannot be taken back, so tickets and travellers follow the present: no
 * command is applied twice, and each traveller is in exactly one world. This is part of engine.h.
 *
 * Succeeding and reviving raise the position, set the clock to go on from `wall_ms`, and leave the
 * digest as it was unless travellers, or being saved, differ. `report` gets all but `world` and
 * `erased`. */
#pragma once

#include <stdbool.h>

#include "affect/v1/protocol.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"

/* Sets its clock to go on from `wall_ms`, and is all that a world needs if every other world comes
 * from the same instant. It comes first, since the anchor of a crafted clock may lie far ahead of
 * its timers. */
void af_world_reopen(af_world *next, int64_t wall_ms);

/* `next` is to take the place of `present`, which stays as it is. It takes that world's identity,
 * and its position is one higher. After af_snapshot_again, its snapshot replaces every record of
 * the other. `had_name` is false for a save of a world with another name. */
void af_world_succeed(af_world *next, const af_world *present, bool had_name, int64_t wall_ms,
                      AfRestored *report, af_arena *arena);

/* For a world that replaces none. If it `had_name`, `found` has what the other worlds have answered
 * to its Seek. Otherwise it is a copy, which has no dealings with them, and is born at `wall_ms`.
 */
void af_world_revive(af_world *next, bool had_name, const AfFound *found, int64_t wall_ms,
                     AfRestored *report, af_arena *arena);
/* What to ask all other worlds first. Any world may have had travellers since its save. */
AfSeek *af_world_seek(const af_world *next, af_arena *arena);
/* Answers a Transfer.seek. */
AfFound *af_world_find(const af_world *world, const AfTransfer *question, af_arena *arena);
