/* Streams who tells whom what, by `talk`, `tell` and gossip. A reader that falls far behind misses
 * some, and is told how many. */
#pragma once

#include "core/streams/observers.h"

/* Replies go to the outbox, under `id`. May pause: see af_afford. */
af_stream *af_overhear(af_world *world, uint64_t id, const AfOverhear *request, af_error *error);
/* Takes in the job's tellings, and empties the list. */
void af_overhearers_drain(af_world *world);
/* Sends an Overheard with no tellings: the first, or one that only counts the skipped. */
bool af_overhearer_serve(af_world *world, af_observer *observer);
