/* A story's worlds in a venue, and the events on their way to it. */
#pragma once

#include "clients/cli/files/coverage.h"
#include "clients/cli/files/story.h"
#include "clients/cli/files/venue.h"

/* Start with {.venue = venue}. */
typedef struct {
    af_venue *venue;
    af_coverage *coverage; /* Is told of the worlds and the events that were taken. May be NULL. */
    af_arena arena;        /* For the walk and for replies. af_stage_flush empties it. */
    AF_ARRAY(AfEvent *) events;
    AF_ARRAY(const af_node *) nodes; /* Of each event's step. */
    size_t event_bytes;
    const af_story *story;
    const af_story_world *world; /* Where steps go now. */
} af_stage;

bool af_stage_open(af_stage *stage, const af_story *story, af_fault *fault);
/* Drops the worlds. False if the venue is of no further use. */
bool af_stage_close(af_stage *stage);

/* Sends, then makes the world that an `in` step names the one where later steps go. */
bool af_stage_enter(af_stage *stage, const af_step *in, af_mistake *mistake);
/* If the event names one of the story's worlds, this puts in that world's name in the venue. */
AfEvent *af_stage_adapt(const af_stage *stage, AfEvent *event);

/* Holds an event back until a batch is full, and then flushes. */
bool af_stage_add(af_stage *stage, const af_step *step, af_mistake *mistake);
/* Publishes what was held back. The first refusal or notice is a mistake, at its step. */
bool af_stage_send(af_stage *stage, af_mistake *mistake);
/* Sends, then empties the arena. */
bool af_stage_flush(af_stage *stage, af_mistake *mistake);

/* Asks the present world. NULL after making the failure a mistake at `place`. */
AfReply *af_stage_call(af_stage *stage, AfRequest request, af_place place, af_mistake *mistake);
/* The same, for all its characters with their levels. */
AfListing *af_stage_list(af_stage *stage, af_place place, af_mistake *mistake);
