/* What a world's erase, retract, pardon and rename ask of the other worlds. remote_amends.h is the
 * other end. This is part of engine.h. */
#pragma once

#include "core/commands/job.h"
#include "proto/wire/error.h"

/* For a Publish that is done and has `amends`: those of its events that were applied. */
AfAmends af_amends_of(const af_job *job);
/* Whether their own world must take them too. Only an erase reaches its frozen copies by itself. */
bool af_amends_revise_copies(const AfAmends *amends);
/* Also begins the reply, to which each world's findings are then added. */
bool af_amends_everywhere(const AfEraseEverywhere *request, AfAmends *amends, AfReply *reply,
                          af_arena *arena, af_error *error);
void af_erased_add(AfErased *sum, const AfErased *part, bool is_another_world);
