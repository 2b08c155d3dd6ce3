/* Makes and restores backups. A backup is one SQLite file: state.db as of a checkpoint, with the
 * records of its snapshot files, and the journal's tables for the commands since. Each world's
 * snapshot is taken at another moment, and those commands bring them all to the same one. */
#pragma once

#include "storage/folder/folder.h"

/* Call it between checkpoints, from the state's thread. Returns a descriptor of an unlinked
 * file, open for reading. Returns -1 on failure, which does the folder no harm. */
int af_backup_make(const af_folder *folder, int64_t wall_ms, af_error *error);
/* When the backup that af_folder_read was given was taken, or 0 if it does not say. */
int64_t af_backup_taken(const af_folder *folder);
/* The caller has verified the backup. Unless `overwrite`, this refuses a folder that holds data.
 * `tokens`, if given, take the place of the backup's. `last_batch`, unless it is empty, is
 * appended to the backup's commands. */
bool af_backup_restore(const char *backup, af_reader last_batch, const char *folder, bool overwrite,
                       const af_buffer *tokens, af_error *error);
