/* A backup is one SQLite file: state.db as of a checkpoint, with the journal's tables for the
 * commands since. Worlds are cut at different moments, and those commands make up the difference.
 */
#pragma once

#include "storage/folder/folder.h"

/* Between checkpoints, from the state's thread. Gives a file that has no name, open for reading;
 * or -1, which leaves the folder fit for use. */
int af_backup_make(const af_folder *folder, int64_t wall_ms, af_error *error);
/* When the backup that af_folder_read was given was taken, or 0 if it does not say. */
int64_t af_backup_taken(const af_folder *folder);
/* The backup has been verified. Unless `overwrite`, refuses a folder that holds data.
 * `tokens`, if given, take the place of the backup's. `last_batch` may be empty, and follows its
 * own. */
bool af_backup_restore(const char *backup, af_reader last_batch, const char *folder, bool overwrite,
                       const af_buffer *tokens, af_error *error);
