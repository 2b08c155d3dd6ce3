/* Loads a backup into a cluster's database, whose nodes then share its worlds out. It is one
 * transaction, so a failure changes nothing. */
#pragma once

#include "server/os/settings.h"
#include "server/worlds/loaded_backup.h"

bool af_cluster_restore(const af_settings *settings, af_loaded_backup *backup, af_error *error);
