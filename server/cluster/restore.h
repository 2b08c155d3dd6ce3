/* Loads a backup into a cluster's database, whose nodes then share its worlds out. */
#pragma once

#include "server/server.h"

/* `backup` has the worlds and the tokens in memory. It is all or nothing. */
bool af_cluster_restore(const af_settings *settings, af_server *backup, af_error *error);
