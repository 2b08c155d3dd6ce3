/* How the daemon itself is doing. */
#pragma once

#include "server/call.h"

void af_health_report(af_call *call);
