/* A data folder: its two files, and a lock that keeps a second daemon out. */
#pragma once

#include "storage/folder/sqlite_journal.h"
#include "storage/folder/state.h"

typedef struct {
    char *path;
    int lock;
    af_journal *journal;
    af_state *state;
    bool is_backup;
} af_folder;

/* Creates what is missing. A folder that is refused is left as it was. */
bool af_folder_open(af_folder *folder, const char *path, af_error *error);
/* A stopped daemon's folder, or a backup. Nothing can be written through it. */
bool af_folder_read(af_folder *folder, const char *path, af_error *error);
/* For a node of a cluster: an empty state, and no journal. It replaces only another node's. */
bool af_folder_open_for_node(af_folder *folder, const char *path, af_error *error);
/* Closes a node's state, and leaves nothing of it. */
void af_folder_wipe(af_folder *folder);
/* Takes the folder, made if it is missing, and opens no file. */
bool af_folder_lock(af_folder *folder, const char *path, af_error *error);
void af_folder_close(af_folder *folder);

typedef struct {
    char text[4200];
} af_path;

/* The file that marks a node's folder. */
#define AF_NODE_MARK "cluster-node"
/* Within a node's folder, for making a backup. */
#define AF_SCRATCH_FOLDER "backup.d"
void af_folder_remove_scratch(const af_folder *folder);
void af_folder_remove_database(const af_folder *folder, const char *file);
/* All of it but the file itself. */
void af_folder_remove_companions(const af_folder *folder, const char *file);

af_path af_folder_path(const af_folder *folder, const char *file);
/* The bytes that a file of the folder takes, and that its disk has left. */
uint64_t af_folder_size(const af_folder *folder, const char *file);
uint64_t af_folder_free_space(const af_folder *folder);
