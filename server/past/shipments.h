/* Serves the calls by which a large save travels in pieces. */
#pragma once

#include "server/durable/capacity.h"

typedef struct {
    const af_capacity *capacity;
    af_shipping shipping;
} af_shipments;

/* Any thread: frames the first piece of a save, and leaves `save` empty if that is all of it. */
void af_shipment_frame(const af_shipments *shipments, af_call *call, af_buffer *save,
                       const char *world, int64_t time_ms);
/* Then on the loop: takes over the rest, and finishes the call. */
void af_shipment_offer(af_shipments *shipments, af_call *call, af_buffer *save);
/* Serves a Download or an Upload. */
void af_shipments_answer(af_shipments *shipments, af_call *call);
