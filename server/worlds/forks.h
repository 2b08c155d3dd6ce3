/* Forks: a world's whole cut is taken a piece at a time while it goes on serving, and loaded into a
 * new world on a worker thread. */
#pragma once

#include "server/worlds/host.h"

typedef struct af_fork af_fork;

bool af_request_is_fork(const AfRequest *request);
bool af_host_is_fork(const af_host *host);
/* For the empty host whose first call asks for one. It is away until the fork is done. */
void af_fork_begin(af_host *host);
/* True if there is more to do at once. */
bool af_forks_serve(af_server *server);
/* Lets a fork go on that was waiting for this host's world to come back. */
void af_forks_visit(const af_host *source);
