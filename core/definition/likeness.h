/* Follows `like`, by which an act takes from another all that it does not give itself. */
#pragma once

#include "affect/v1/world.pb-c.h"
#include "proto/wire/error.h"

/* Finds an act that the definition does not hold; else NULL, and an error. */
typedef const AfAct *af_act_finder(const void *context, const char *name, af_error *error);

/* Each of its acts made whole, in their order; NULL on an error. They share parts with `given`. An
 * act that is like its own name means the one that `find` gives. `find` may be NULL. */
const AfAct **af_acts_complete(const AfDefinition *given, af_act_finder *find, const void *context,
                               af_arena *arena, af_error *error);
