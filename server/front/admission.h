/* Refuses a request that there is no memory or disk for, or that a read-only daemon cannot take,
 * before any of it is applied. Reads always go on, and so does what frees the resource that is
 * short. */
#pragma once

#include "server/durable/capacity.h"
#include "server/worlds/host.h"

/* Fills call->error. */
bool af_admission_allows(const af_capacity *capacity, af_hosts *hosts, af_call *call);
/* True if the call must wait for the journal's disk. A resend may be of a command that is applied
 * and not yet safe, so it cannot be refused. */
bool af_admission_delays(const af_capacity *capacity, const af_call *call);
