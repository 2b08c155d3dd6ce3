/* Subscriptions, watches and recordings. Only a watched character whose state is moving is
 * scheduled. */
#pragma once

#include "core/streams/outbox.h"
#include "core/world/world.h"

/* Replies go to the stream's outbox, under `id`. Each may pause: see af_afford. */
af_stream *af_subscribe(af_world *world, uint64_t id, const AfSubscribe *request, af_error *error);
af_stream *af_watch(af_world *world, uint64_t id, const AfWatch *request, af_error *error);

af_stream *af_record_commands(af_world *world, uint64_t id, const AfRecord *request,
                              af_arena *arena, af_error *error);
bool af_is_recorded(const af_world *world);
void af_recorders_note(af_world *world, int64_t time_ms, const AfPublish *batch,
                       const AfPublished *result);
/* For what changes a world without being an event. */
void af_recorders_note_arrival(af_world *world, af_name who);
void af_recorders_note_apply(af_world *world, const AfDefinition *before, const AfApply *request,
                             af_arena *arena);

/* Takes in the world's list of the touched, and empties it. */
void af_streams_drain(af_world *world);
/* How many of a name's holders are streams, or touches that they have yet to take in. */
uint32_t af_streams_holding(const af_world *world, af_name name);

/* The world time at which a stream next needs attention, or AF_NEVER. */
int64_t af_streams_due(const af_world *world);
/* False if the budget ran out first. `served` is set if anything was done. */
bool af_streams_serve(af_world *world, bool *served);
void af_streams_free(af_world *world);
