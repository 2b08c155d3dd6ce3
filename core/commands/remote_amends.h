/* Applies another world's erase, retract, pardon or rename here. It reaches those who came from
 * that world. An erase also reaches what they have left behind and, if this is an instance of that
 * world or it names one of them, everyone. It passes over those whose passports show that they have
 * had the event, there or since. It pays for all of its work first, so it never pauses halfway.
 * This is part of engine.h. */
#pragma once

#include "affect/v1/protocol.pb-c.h"
#include "core/world/types/handle.h"
#include "proto/wire/arena.h"
#include "proto/wire/error.h"

/* Whether another world's Transfer.amends has anything to do here. If not, `reply` answers it. */
bool af_remote_amends_matter(af_world *world, const AfTransfer *request, AfReply *reply,
                             af_arena *arena);
/* Answers with a Published. False if the job must pause. */
bool af_remote_amends_apply(af_world *world, const AfTransfer *request, AfReply *reply,
                            af_arena *arena);
