/* Loads a backup into a cluster's database, whose nodes then share its worlds out. It is one
 * transaction, so a failure changes nothing. */
#pragma once

#include "server/os/settings.h"
#include "server/os/tokens.h"
#include "server/worlds/host.h"

/* The hosts and the tokens are the backup's, loaded in memory. */
bool af_cluster_restore(const af_settings *settings, af_hosts *hosts, af_tokens *tokens,
                        af_error *error);
