/* Some requests concern a second world: an instance is made from one, and a character moves to one.
 * That world is consulted before the request runs. */
#pragma once

#include "server/call.h"

/* True if such a world is busy; the call's connection is woken when it is free. */
bool af_peers_are_busy(const af_call *call);
/* Adds the definition to inherit, or refuses the moves that cannot be made. False if the whole call
 * was refused. */
bool af_peers_consult(af_call *call, const char *world);
