/* The events `think` and `recall`, which use the memory network and so change it. Their noise
 * comes from the world's seed, the character's name and its count of steps, so a replay thinks
 * the same thoughts. */
#pragma once

#include "core/world/world.h"

bool af_think(af_world *world, const AfThink *event, af_error *error);
bool af_recall(af_world *world, const AfRecall *event, af_error *error);

/* The concept or act in its focus, or 0; and whether one is in its working memory. */
af_name af_attention(const af_world *world, af_name who);
bool af_is_in_mind(const af_world *world, af_name who, af_name name);
