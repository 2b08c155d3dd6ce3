#pragma once

#include "storage/folder/folder.h"
#include "storage/postgres/postgres.h"

/* As af_backup_make, of every saved world as of one instant. `folder` lends the room, and
 * `settings` is a closed connection. */
int af_postgres_backup_make(af_postgres settings, const af_folder *folder, int64_t wall_ms,
                            af_error *error);
