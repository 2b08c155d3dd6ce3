/* What a request needs from worlds other than its own: whether its moves could arrive, and the
 * definition that an instance inherits. In a cluster those worlds are asked, wherever they are. */
#pragma once

#include "server/call/call.h"
#include "server/worlds/host.h"

/* It must wait, and its connection is woken when such a world is free. */
bool af_peers_are_busy(const af_call *call);
/* False if the call is held until they have answered, and then routed again. */
bool af_peers_consult(af_call *call, const char *world);

bool af_request_is_question(const AfRequest *request);
void af_peers_answer(const af_host *host, af_call *call);
