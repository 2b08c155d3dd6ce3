/* Changes to the past. Each costs in proportion to those who know of it. */
#pragma once

#include "core/model/trace.h"
#include "core/world/world.h"

bool af_pardon(af_world *world, const AfPardon *event, af_error *error);
bool af_retract(af_world *world, const char *id, af_error *error);

/* Each leaves those characters in world->job.targets, and pays for the work on them. */
bool af_gather_knowers(af_world *world, af_name id);
bool af_gather_acquaintances(af_world *world, af_name name);
/* The same for those in `to` or, if it is empty, for all that `by_default` gathers for that name,
 * in order of their names. */
bool af_gather_told(af_world *world, char *const *to, size_t count,
                    bool (*by_default)(af_world *world, af_name name), af_name name,
                    af_error *error);
void af_retract_from(af_world *world, af_name who, af_name id);

/* The same for these characters alone, as another world has applied it. */
void af_pardon_among(af_world *world, const af_ids *characters, const AfPardon *event);
void af_retract_among(af_world *world, const af_ids *characters, const char *text);
bool af_feeling_arose_from(const af_feeling *feeling, af_name actor, const af_trace *trace);
/* For a memory that is being taken away: ends the concerns that its deed left. */
void af_deed_concerns_end(af_world *world, af_name who, af_name actor, const af_trace *trace);
