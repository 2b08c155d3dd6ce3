/* Writes a large snapshot into a new file, without a log: until state.db lists the file, a crash
 * leaves only litter. It touches nothing of state.db, so another thread may write that meanwhile.
 * A failure is remembered, and becomes that of the checkpoint which takes the draft. */
#pragma once

#include "storage/folder/snapshot_files.h"

typedef struct {
    int64_t key, checksum;
    size_t size;
} af_filed_record;

typedef struct {
    uint64_t number, world;
    af_database database;
    int descriptor; /* Of the same file. */
    AF_ARRAY(af_filed_record) filed;
    af_buffer rest; /* The records that belong in state.db itself. */
    bool is_closed;
    af_error error; /* Once it is finished: a failure, if this has a code. */
} af_snapshot_draft;

void af_draft_begin(af_snapshot_draft *draft, af_snapshot_files *files, uint64_t world);
void af_draft_write(af_snapshot_draft *draft, af_reader records);
/* Closes the file, which then survives a loss of power. After a failure it is deleted. */
void af_draft_finish(af_snapshot_draft *draft, const af_snapshot_files *files);
/* Deletes the file of a draft that no checkpoint has taken, finished or not. */
void af_draft_discard(af_snapshot_draft *draft, const af_snapshot_files *files);
void af_draft_free(af_snapshot_draft *draft);
