/* A data folder: its two files, and a lock that keeps a second daemon out. */
#pragma once

#include "storage/journal.h"
#include "storage/state.h"

typedef struct {
    char *path;
    int lock;
    af_journal *journal;
    af_state *state;
} af_folder;

/* Creates what is missing. A folder that is refused is left as it was. */
bool af_folder_open(af_folder *folder, const char *path, af_error *error);
/* A stopped daemon's folder, or a backup. Nothing can be written through it. */
bool af_folder_read(af_folder *folder, const char *path, af_error *error);
/* Takes the folder, made if it is missing, and opens no file. */
bool af_folder_lock(af_folder *folder, const char *path, af_error *error);
void af_folder_close(af_folder *folder);

typedef struct {
    char text[4200];
} af_path;

af_path af_folder_path(const af_folder *folder, const char *file);
/* The bytes that a file of the folder takes, and that its disk has left. */
uint64_t af_folder_size(const af_folder *folder, const char *file);
uint64_t af_folder_room(const af_folder *folder);
