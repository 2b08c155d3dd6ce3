/* A subscription sends each character in its scope once, and then again whenever it has moved by
 * the threshold from what was last sent. A slow reader gets fewer updates, and never a backlog. */
#pragma once

#include "core/streams/observers.h"

/* Replies go to the outbox, under `id`. May pause: see af_afford. */
af_stream *af_subscribe(af_world *world, uint64_t id, const AfSubscribe *request, af_error *error);
/* Takes one turn, and says whether it got anywhere. */
bool af_subscription_serve(af_world *world, af_observer *observer);
