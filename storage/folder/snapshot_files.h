/* The files beside state.db that hold large snapshots. Each is written once, and counts from the
 * commit that lists it in stored_files. It is deleted when later snapshots have replaced all its
 * records. Records with text never go into one, so an erase has nothing to do there. */
#pragma once

#include <inttypes.h>
#include <stdatomic.h>

#include "storage/sqlite/database.h"

#define AF_SNAPSHOT_FILE_NAME "snapshot-%" PRIu64 ".db"

enum { AF_SNAPSHOT_READERS = 8 };

typedef struct {
    uint64_t number; /* 0 while it is closed. */
    af_database database;
    sqlite3_blob *record;
} af_snapshot_reader;

typedef struct {
    char *folder;
    atomic_uint_fast64_t last_number;
    atomic_uint_fast64_t bytes;  /* Of the records in all that are listed. */
    AF_ARRAY(uint64_t) doubtful; /* Numbers of files that may not be listed. */
    AF_ARRAY(int) deleted;       /* Descriptors of large files whose space is yet to be freed. */
    af_snapshot_reader readers[AF_SNAPSHOT_READERS];
    size_t next_reader;
} af_snapshot_files;

/* Gives the state's connection the SQL function filed(file, key), which reads a record. */
void af_snapshot_files_open(af_snapshot_files *files, af_database *state);
/* Before the first is written: finds what the folder holds. */
void af_snapshot_files_find(af_snapshot_files *files);
/* For the caller to free. */
char *af_snapshot_file_path(const af_snapshot_files *files, uint64_t number);
void af_snapshot_file_delete(const af_snapshot_files *files, uint64_t number);
/* Between the state's transactions: deletes the doubtful files that it does not list. */
void af_snapshot_files_sweep(af_snapshot_files *files, af_database *state);
/* Frees some of the space of those files. False if none was left. */
bool af_snapshot_files_free_space(af_snapshot_files *files);
void af_snapshot_files_close(af_snapshot_files *files);

/* Deletes all that are in a folder whose state.db has gone. */
void af_snapshot_files_remove(const char *folder);
