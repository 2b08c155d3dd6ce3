/* A move between worlds is three commands: the character leaves, arrives in the other world, and
 * is then released here, or restored. Until then its parcel stays in the world that it left, so
 * a failed move loses nobody. A name has at most one absence at a time. */
#pragma once

#include "core/world/absences.h"
#include "core/world/world.h"

bool af_move(af_world *world, const AfMove *event, af_error *error);
bool af_transfer(af_world *world, const AfTransfer *request, af_error *error);
