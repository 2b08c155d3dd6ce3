/* How the daemon itself is doing. */
#pragma once

#include "server/call/call.h"

/* It counts only the worlds that the asker's token is for. */
AfHealth af_health(const af_connection *asker);
void af_health_report(af_call *call);
