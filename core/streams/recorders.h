/* Streams the events that a world applies. A recording has them all, to be played again against
 * another definition, and ends with an error rather than skip one. A feed has as many as a
 * person can read, and counts those that it skips. */
#pragma once

#include "core/streams/outbox.h"
#include "core/world/world.h"

/* Replies go to the outbox, under `id`. May pause: see af_afford. */
af_stream *af_record_commands(af_world *world, uint64_t id, const AfRecord *request,
                              af_arena *arena, af_error *error);
bool af_is_recorded(const af_world *world);
/* Before each event, since afterwards nobody knows of a deed that it has retracted. */
void af_recorders_foresee(af_world *world, const AfEvent *event);
void af_recorders_note(af_world *world, int64_t time_ms, const AfPublish *batch,
                       const AfPublished *result);
/* For what changes a world without being an event. */
void af_recorders_note_arrival(af_world *world, af_name who, bool replaces);
void af_recorders_note_report(af_world *world);
void af_recorders_note_apply(af_world *world, const AfDefinition *before, const AfApply *request,
                             af_arena *arena);
