/* Which worlds the cluster has, and where. */
#pragma once

#include "server/call/call.h"

/* Answers a Locate. `world` is NULL if the request has none that it may use. */
void af_directory_locate(af_call *call, const char *world);
void af_directory_list(af_call *call);

/* For a request that names no world: false if it is held, to be routed again once the connection
 * knows which worlds it could mean. */
bool af_directory_knows_default(af_call *call);
/* For an Apply that has taken a new name: goes on once no node takes another world for the only
 * one.
 */
void af_directory_announce(af_call *call, void (*then)(af_call *));
void af_directory_forget_defaults(af_server *server);
