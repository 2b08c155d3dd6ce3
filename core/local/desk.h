/* What each kind of request does in an engine that runs in the game's own process. */
#pragma once

#include "core/local/feeds.h"

typedef struct {
    af_realm realm;
    af_local_feeds feeds;
    af_shipping shipping;
    af_buffer output; /* Framed replies. */

    /* The request in hand. Only a job takes more than one step. */
    af_arena arena;
    af_reader bytes;
    AfRequest *request;
    af_job job;            /* Without a world if there is none. */
    af_resident *resident; /* Of this job or the last. NULL while the job is making its world. */
} af_desk;

/* Answers the request, or sets up its job. */
void af_desk_begin(af_desk *desk, af_reader bytes);
/* The job is done. Its travellers are to be settled before it is answered. */
void af_desk_conclude(af_desk *desk);
void af_desk_answer(af_desk *desk);
/* Ends a world. `how` tells its streams what has become of it. */
void af_desk_drop(af_desk *desk, af_resident *resident, bool discard, const char *how);
