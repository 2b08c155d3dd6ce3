/* Makes forks, which are unsaved copies of a world with its state. A whole snapshot of the source
 * is taken a piece at a time while it goes on serving, and loaded into a new world on a worker
 * thread. Forks are made one at a time, and never while a checkpoint is taking the source's
 * snapshot. */
#pragma once

#include "server/durable/capacity.h"
#include "server/worlds/host.h"

typedef struct af_fork af_fork;

typedef struct {
    af_hosts *hosts;
    const af_capacity *capacity;
    af_fork *queue;
} af_forks;

bool af_request_is_fork(const AfRequest *request);
/* For the empty host whose first call asks for one. The host is away until the fork is made or
 * refused, and `done` then finds it back, with the reply to that call framed. */
void af_fork_begin(af_forks *forks, af_host *host, void (*done)(af_host *host));
/* True if there is more to do at once. */
bool af_forks_serve(af_forks *forks);
/* Lets a fork go on that was waiting for this host's world to come back. */
void af_forks_visit(af_forks *forks, const af_host *source);
