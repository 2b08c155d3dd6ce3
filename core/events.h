/* Applies one event. A refused one changes nothing. */
#pragma once

#include "core/world.h"

/* False with `world->paused` set is no refusal: see af_afford. */
bool af_event_apply(af_world *world, const AfEvent *event, af_error *error);

/* The name that the event will look up first, so that it can be fetched ahead; may be NULL. */
const char *af_event_subject(const AfEvent *event);

/* For the handlers. */
bool af_read_intensity(bool given, float value, double *intensity, af_error *error);
