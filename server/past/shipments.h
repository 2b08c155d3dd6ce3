/* Holds saves that are too large for one message, while a client fetches or sends them in pieces.
 * Each has a random handle, and whoever knows that may use it. One that has not been used for a
 * minute is freed. */
#pragma once

#include "server/durable/capacity.h"

typedef struct af_shipment af_shipment;

typedef struct {
    const af_capacity *capacity;
    af_shipment *all;
} af_shipments;

/* Any thread: frames the first piece of a save, and leaves `save` empty if that is all of it. */
void af_shipment_frame(af_call *call, af_buffer *save, const char *world, int64_t time_ms);
/* Then on the loop: takes over the rest, and finishes the call. */
void af_shipment_offer(af_shipments *shipments, af_call *call, af_buffer *save);

/* Serves a Download or an Upload. */
void af_shipments_answer(af_shipments *shipments, af_call *call);
/* The save of a Restore. It is good until the next pass of the loop. */
bool af_shipment_peek(af_shipments *shipments, const AfRestore *request, af_reader *save,
                      af_error *error);
/* Gives the caller the bytes that were uploaded for it, if any. */
af_buffer af_shipment_take(af_shipments *shipments, const AfRestore *request);

/* With AF_NEVER, it frees them all. */
void af_shipments_expire(af_shipments *shipments, int64_t wall_ms);
