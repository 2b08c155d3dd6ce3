/* A hash of a world's state, by which copies and replays are compared. Each item is hashed with
 * its names as text, and the hashes are added up, so the digest depends on no id and no order.
 * It leaves out the world's name, real time, its book of guests and the clients' tickets.
 * Characters are hashed in the form that parcel.h gives them. */
#pragma once

#include "core/world/world.h"

/* 32 hexadecimal digits. May pause: see af_afford. */
char *af_digest(af_world *world, af_arena *arena);
