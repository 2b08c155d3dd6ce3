/* At start-up, loads the last checkpoint, replays the journal after it, and gives each world its
 * host. Nothing else may have used the hosts or the journal yet. */
#pragma once

#include "server/durable/checkpoint.h"

/* Comes first: brings a folder of an older format to the present one. */
bool af_upgrade(af_folder *folder, af_error *error);
/* Fills the hosts, the commits and the purges that `checkpoints` works with. */
bool af_recover(af_checkpoints *checkpoints, af_error *error);
