/* A watch fires when the truth or the word that an expression gives changes. It has one expression,
 * or one for each character in its scope. It is evaluated only when something that it reads may
 * have changed. */
#pragma once

#include "core/streams/observers.h"

/* Replies go to the outbox, under `id`. May pause: see af_afford. */
af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error);
/* Takes one turn, and says whether it got anywhere. */
bool af_watch_serve(af_world *world, af_observer *observer);
