/* How the daemon itself is doing. */
#pragma once

#include "server/call.h"

AfHealth af_health(const af_server *server);
void af_health_report(af_call *call);
