/* Stops a replay at a world time, which may lie between two commands or within one. This is part of
 * engine.h. */
#pragma once

#include <stdbool.h>

#include "affect/v1/protocol.pb-c.h"
#include "core/world/types/handle.h"

/* Leaves out the first wait that would take the clock past `time_ms`, and all after it. `recorded`
 * is the command's answer. True if it has. */
bool af_publish_cut(AfPublish *batch, const AfReply *recorded, int64_t start_ms, int64_t time_ms);
/* Runs the clock to that time. `next` and `answer` are the command that came next, or NULL. */
void af_world_stop_at(af_world *world, int64_t time_ms, const AfRequest *next,
                      const AfReply *answer);
/* Sets the clock to go on from its present time, as of that stamp. */
void af_world_resume(af_world *world, int64_t wall_ms);
