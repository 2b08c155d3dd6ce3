/* A data folder: its two files, and a lock that keeps a second daemon out. */
#pragma once

#include "storage/journal.h"
#include "storage/state.h"

typedef struct {
    int lock;
    af_journal *journal;
    af_state *state;
} af_folder;

/* Creates what is missing. A folder that is refused is left as it was. */
bool af_folder_open(af_folder *folder, const char *path, af_error *error);
void af_folder_close(af_folder *folder);
