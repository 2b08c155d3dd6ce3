/* Applies one event. A refused one changes nothing. */
#pragma once

#include "core/world/job/prefetch.h"

/* False with `world->job.paused` set is no refusal: see af_afford. */
bool af_event_apply(af_world *world, const AfEvent *event, af_error *error);

/* Of an AfEvent, so that they can be fetched ahead. */
af_subjects af_event_subjects(const void *item);
