/* The joy or distress that follows anger, in a character whose temper has an `after`. Such a
 * character has one timer, due when the last of its passing angers ends. Nobody else has any. */
#pragma once

#include "core/world/world.h"

/* Call before the anger is felt. */
void af_aftermath_await(const af_self *self, const af_feeling *anger);
/* Sets its timer again, in a world that it has just come to. */
void af_aftermath_resume(const af_self *self);
/* For the timer. */
void af_anger_passes(af_world *world, af_name who);
