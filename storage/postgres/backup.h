/* Backs up a cluster into the same kind of file as a single daemon's backup. The worlds are read
 * in one transaction, so they are all of one instant. They are written to a scratch data folder,
 * which is then backed up. */
#pragma once

#include "storage/folder/folder.h"
#include "storage/postgres/postgres.h"

/* Returns as af_backup_make does. The scratch folder is made within `folder`. `settings` is a
 * closed connection, of which this opens a copy. */
int af_postgres_backup_make(af_postgres settings, const af_folder *folder, int64_t wall_ms,
                            af_error *error);
