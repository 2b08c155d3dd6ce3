/* A backup is made after a checkpoint, and its connection then fetches it piece by piece. */
#pragma once

#include "server/call/call.h"

void af_backups_route(af_call *call);
void af_backups_discard(af_connection *connection);
