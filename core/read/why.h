/* Explains a character's feelings, mood and opinions by their causes. Each function fills its
 * own list of `why`, with the weightiest cause first, and changes nothing in the world. */
#pragma once

#include "core/world/world.h"

/* The last of the list goes to its place by weight. */
void af_rank_last_reason(AfReason **reasons, size_t count);

/* Of one emotion or, with 0, of all. */
void af_why_feelings(const af_world *world, af_name who, AfEmotion emotion, af_name toward,
                     AfWhy *why, af_arena *arena);
void af_why_mood(const af_world *world, af_name who, AfWhy *why, af_arena *arena);
void af_why_opinion(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena);

/* The parts that sum to the probes of these names. Both fill `why->threat`. */
void af_why_threat(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena);
void af_why_usefulness(const af_world *world, af_name who, af_name of, AfWhy *why, af_arena *arena);
