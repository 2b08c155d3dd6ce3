/* Answers the questions of a Query, and changes nothing. Answers are in the arena, and their
 * names point into the world, so they are valid until it next changes. */
#pragma once

#include "core/world/world.h"

bool af_check_query(const AfQuery *query, af_error *error);
/* Goes on from the answers that there are. A bad question gets an error for its answer. */
bool af_answer(af_world *world, const AfQuery *query, AfAnswers *answers, af_arena *arena);
