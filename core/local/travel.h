/* All that passes between the worlds of a realm. The stages are those of the daemon's courier and
 * sweeps, but nothing can come between them, so none is ever sent twice. */
#pragma once

#include "core/local/realm.h"

/* The refusals of those moves and copies that could not arrive. */
AfPublished *af_travel_vetoes(const af_realm *realm, const char *world, const AfPublish *batch,
                              af_arena *arena);
/* Takes one traveller to its next world. False once all are settled. */
bool af_travel_carry_one(af_realm *realm);
void af_travel_settle(af_realm *realm);
/* Readies a world for its end: its visitors go home, also those that have gone on from it. */
void af_travel_evacuate(af_realm *realm, af_resident *ending, bool discard);
/* Takes amends to the worlds that they concern, and adds what they erase to `result`. `origin` is
 * NULL for an erase in all worlds. */
void af_travel_sweep(af_realm *realm, af_resident *origin, AfAmends *amends, AfPublished *result,
                     af_arena *arena);
