/* A story's world on a private daemon, and the events on their way to it. */
#pragma once

#include "clients/cli/files/private_daemon.h"
#include "clients/cli/files/source.h"
#include "proto/forms/steps.h"

/* Start with {.daemon = daemon}. */
typedef struct {
    af_private_daemon *daemon;
    af_arena arena; /* For the walk and for replies. af_stage_flush empties it. */
    AF_ARRAY(AfEvent *) events;
    AF_ARRAY(const af_node *) nodes; /* Of each event's step. */
    size_t event_bytes;
    bool has_world;
} af_stage;

bool af_stage_open(af_stage *stage, const af_written_world *world, af_fault *fault);
/* Drops the world. False if the daemon is of no further use. */
bool af_stage_close(af_stage *stage);

/* Holds an event back until a batch is full, and then flushes. */
bool af_stage_add(af_stage *stage, const af_step *step, af_mistake *mistake);
/* Publishes what was held back. The first refusal is a mistake, at its step. */
bool af_stage_send(af_stage *stage, af_mistake *mistake);
/* Sends, then empties the arena. */
bool af_stage_flush(af_stage *stage, af_mistake *mistake);

/* Asks the stage's world. NULL after making the failure a mistake at `place`. */
AfReply *af_stage_call(af_stage *stage, AfRequest request, af_place place, af_mistake *mistake);
