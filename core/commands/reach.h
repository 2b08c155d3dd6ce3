/* What another world's erase, retract, pardon or rename does here: to those who came from that
 * world and, for an erase, to all of an instance of it. */
#pragma once

#include "core/world/world.h"

/* Answers with a Published. False if the job must pause. */
bool af_reach(af_world *world, const AfTransfer *request, AfReply *reply, af_arena *arena);
/* What the job in hand has found. */
AfErased *af_erased_message(const af_world *world, af_arena *arena);
