/* The placement of a daemon that is no node of a cluster. Every world is here, the data folder
 * keeps the saved ones, and a world that has no host does not exist. */
#pragma once

#include "server/durable/checkpoint.h"
#include "server/os/settings.h"

/* Free it through its own function. */
af_placement *af_single_create(const af_settings *settings, af_folder *folder,
                               af_checkpoints *checkpoints);
