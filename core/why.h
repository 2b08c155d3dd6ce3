/* The causes behind a number, as sentences added to a term, weightiest first. */
#pragma once

#include "core/world.h"

/* Of one emotion, or of all with 0. Where there is none, tells what is felt in its place. */
void af_why_feelings(const af_world *world, const af_character *character, AfEmotion emotion,
                     af_name toward, AfTerm *term, af_arena *arena);
void af_why_mood(const af_world *world, const af_character *character, AfTerm *term,
                 af_arena *arena);
