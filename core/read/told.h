/* Turns a telling into the message that clients see. */
#pragma once

#include "core/world/world.h"

/* Its texts are copies, so it outlasts an erase or a rename. */
AfTold *af_told_of(const af_world *world, const af_telling *telling, af_arena *arena);
/* Adds what the event in hand has passed on to the answer of its batch. */
void af_told_hand_over(const af_world *world, size_t event, AfPublished *result, af_arena *arena);
