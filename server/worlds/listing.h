/* Tells a client which worlds this daemon has. It never names one that the client's token is not
 * for. */
#pragma once

#include "server/worlds/host.h"

/* Answers a ListWorlds. */
void af_hosts_list(const af_hosts *hosts, af_call *call);
/* Sorts by name and keeps one entry for each world, preferring one that gives its place. */
void af_worlds_sort(AfWorlds *list);
/* Fails within `field`, with the nearest spelling. */
bool af_hosts_not_found(const af_hosts *hosts, const af_call *call, const char *field,
                        const char *name, af_error *error);
