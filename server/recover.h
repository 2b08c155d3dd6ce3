/* Start-up: loads the last checkpoint and replays the journal after it. */
#pragma once

#include "server/server.h"

bool af_recover(af_server *server, af_error *error);
