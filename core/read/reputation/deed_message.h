/* Turns a deed that has been pieced together into the KnownDeed that clients see. */
#pragma once

#include "core/read/reputation/known_deeds.h"

/* The units that one costs. */
enum { AF_KNOWN_DEED_UNITS = 64 };

/* `targets` may be NULL. */
AfKnownDeed *af_known_deed_message(const af_known_deeds *known, const af_known_deed *deed,
                                   const AfPaging *targets, af_arena *arena);
