/* Tells an incident in a sentence or two, from nobody's point of view. */
#pragma once

#include "core/past/chronicle/incident.h"
#include "core/past/chronicle/unsaid.h"

/* Labels and words are those that the world has now. Unless `witness` is empty, a deed is told as
 * one that this character was present at. */
char *af_incident_text(af_world *world, const af_incident *incident, const char *witness,
                       const af_unsaid *unsaid, af_arena *arena);
