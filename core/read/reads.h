/* Requests that change nothing. Replies are in the arena, and their names point into the world.
 * Each may pause: see af_afford. */
#pragma once

#include "core/world/world.h"

bool af_check_query(const AfQuery *query, af_error *error);
/* Goes on from the answers that there are. A bad question gets an error for its answer. */
bool af_answer(af_world *world, const AfQuery *query, AfAnswers *answers, af_arena *arena);
AfListing *af_list(af_world *world, const AfList *request, af_arena *arena, af_error *error);
AfDefinition *af_export(af_world *world, const AfExport *request, af_arena *arena);
/* A character's entry in an export of the cast. */
AfProfile *af_present_profile(const af_world *world, af_name name, af_arena *arena);
char *af_digest(af_world *world, af_arena *arena);
