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

typedef struct {
    uint64_t id;
    const char *name;
    af_world *world;
} af_restored_world;

/* What a restore puts in a folder. */
typedef struct {
    /* Either a copy of a verified backup, with `last_batch` after its commands unless that is
     * empty, */
    const char *backup;
    af_reader last_batch;
    /* or else these worlds, in files that have never held anything else. */
    AF_ARRAY(af_restored_world) worlds;

    const af_buffer *tokens; /* If given, they take the place of the backup's. */
    af_erasures erasures;    /* Added to the backup's. One of format 1 can take none. */
} af_restoration;

/* Unless `overwrite`, this refuses a folder that holds data. */
bool af_backup_restore(const af_restoration *contents, const char *folder, bool overwrite,
                       af_error *error);
/* Adds the ledger of a folder that is about to be replaced, as far as that can be read. It does not
 * look in the journal. */
bool af_backup_keep_erasures(const char *folder, af_erasures *erasures, af_error *error);
