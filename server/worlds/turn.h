/* A world's turn: its first call, its moves, and what time has brought about. A job that is too
 * long for the loop goes to a worker thread, world and all, so that it holds up that world alone.
 */
#pragma once

#include "server/worlds/host.h"

/* This may destroy the host. */
void af_host_take_turn(af_host *host);
/* Runs the call in its world, now or in its turn. */
void af_host_submit(af_host *host, af_call *call);
/* Comes back with the reply to its first call framed. `world` is as for af_host_come_back. */
void af_host_return(af_host *host, af_world *world);
/* Says that the call has dropped the world. */
void af_host_log_drop(const af_host *host, const af_call *call);
