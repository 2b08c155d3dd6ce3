/* A data folder has state.db, journal.db, the files of large snapshots, and a lock that keeps a
 * second daemon out. The journal is made first, so a state without a journal means that commands
 * were lost, and is refused. A cluster's node has a folder too, but it holds only a copy of the
 * state, and no journal. */
#pragma once

#include "storage/folder/sqlite_journal.h"
#include "storage/folder/state.h"

typedef struct {
    char *path;
    int lock;
    af_journal *journal;
    af_state *state;
    bool is_backup;
    bool was_upgraded; /* Since it was opened. That has replayed its journal. */
} af_folder;

/* Creates what is missing. A folder that is refused is left as it was. */
bool af_folder_open(af_folder *folder, const char *path, af_error *error);
/* A stopped daemon's folder, or a backup. Nothing can be written through it. */
bool af_folder_read(af_folder *folder, const char *path, af_error *error);
/* For a node of a cluster: an empty state, and no journal. It wipes what a node has left there,
 * and refuses a single daemon's data. */
bool af_folder_open_for_node(af_folder *folder, const char *path, af_error *error);
/* Closes a node's state, and leaves nothing of it. */
void af_folder_wipe(af_folder *folder);
/* Makes the folder if it is missing and locks it, but opens no file. */
bool af_folder_lock(af_folder *folder, const char *path, af_error *error);
void af_folder_close(af_folder *folder);

typedef struct {
    char text[4200];
} af_path;

#define AF_HISTORY_NAME "history.db"
/* The file that marks a node's folder. */
#define AF_NODE_MARK "cluster-node"
/* Within a node's folder, for making a backup. */
#define AF_SCRATCH_FOLDER "backup.d"
void af_folder_remove_scratch(const af_folder *folder);
void af_folder_remove_database(const af_folder *folder, const char *file);
/* Removes the files that lie beside a database, such as its log, and keeps the database. */
void af_folder_remove_companions(const af_folder *folder, const char *file);

af_path af_folder_path(const af_folder *folder, const char *file);
/* All are in bytes. A missing file has the size 0. */
uint64_t af_folder_size(const af_folder *folder, const char *file);
/* Of state.db and the snapshot files that it lists. */
uint64_t af_folder_state_size(const af_folder *folder);
uint64_t af_folder_free_space(const af_folder *folder);
