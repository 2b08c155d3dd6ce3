/* How a node gives a world up. The world stops, a checkpoint puts all of it in its snapshot, the
 * database gives it to another node, and the copy here is purged as an erased name would be. */
#pragma once

#include "server/call/call.h"
#include "server/worlds/host.h"

/* For a MoveWorld. */
void af_handover_begin(af_host *host, af_call *call);

/* After a purge. */
void af_leftovers_clear(af_server *server);
/* Frames and finishes an erase: it is pending while another folder has a copy of its world. */
void af_leftovers_check(af_call *call);
