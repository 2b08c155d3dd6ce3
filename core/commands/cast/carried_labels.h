/* A traveller takes along the labels of those whom it may speak of. They are its own notes, so a
 * rename or an erase reaches them as it does its memories. */
#pragma once

#include "core/world/world.h"

void af_labels_take_along(af_world *world, af_name who);
/* Drops those that this world has no need of. */
void af_labels_arrive(af_world *world, af_name who);
