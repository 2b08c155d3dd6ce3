/* state.db holds each saved world's records as of that world's last snapshot, or says in which file
 * they lie. A checkpoint is one transaction, so a crash leaves either the old snapshots or the new.
 *
 * Each call blocks, and is made from one thread at a time. AF_CODE_LIMIT means that the disk was
 * full, and the checkpoint has been undone. After any other failure the file must be opened
 * again. */
#pragma once

#include "storage/base/erasures.h"
#include "storage/base/journal.h"
#include "storage/folder/snapshot_draft.h"
#include "storage/sqlite/records.h"

typedef struct {
    af_database database;
    af_snapshot_files files;
    bool is_shrinking;
} af_state;

/* Writes nothing. Ask af_database_ok whether it has opened. */
af_state *af_state_open(const char *path, bool read_only);
bool af_state_start(af_state *state, af_error *error);
/* For an upgrade, within its transaction: makes the tables and views, empty. */
void af_state_define(af_state *state);
/* SQLite's cache has 8 MiB, or 64 MiB while it `is_large`. */
void af_state_size_cache(af_state *state, bool is_large);
void af_state_close(af_state *state);

typedef struct {
    void *context;
    void (*begin_world)(void *context, uint64_t id, const char *name);
    bool (*record)(void *context, const af_record *record); /* NULL to read only the names. */
    bool (*end_world)(void *context);
} af_state_loader;

/* `covered` is the last journal batch that the state holds in full. */
bool af_state_load(af_state *state, const af_state_loader *loader, uint64_t *covered,
                   af_error *error);

/* A checkpoint is any number of writes and drops, then a commit. The views measure how far they
 * are behind from `since_wall_ms`, the time of the first change. */
void af_state_write(af_state *state, int64_t since_wall_ms, uint64_t world, const char *name,
                    af_reader records);
/* Writes a whole snapshot of a world that nobody else is using. */
void af_state_write_world(af_state *state, uint64_t id, const char *name, af_world *world);
/* Makes a finished draft its world's snapshot. Its file goes again unless that is committed. */
void af_state_adopt(af_state *state, int64_t since_wall_ms, const char *name,
                    const af_snapshot_draft *draft);
/* Tells the views since when the world has had commands that the state lacks; 0 if it has none. */
void af_state_write_lag(af_state *state, uint64_t world, int64_t since_wall_ms);
void af_state_drop(af_state *state, uint64_t world);
void af_state_write_tokens(af_state *state, af_reader tokens);
void af_state_add_erasures(af_state *state, const af_erasures *erasures);
bool af_state_commit(af_state *state, uint64_t covered, bool owes_purge, af_error *error);

/* The bytes in a world's files: of the records that it still has, and of those since replaced. */
af_database_use af_state_measure_files(af_state *state, uint64_t world);

bool af_state_read_tokens(af_state *state, af_buffer *tokens, af_error *error);
/* Fails if an entry is damaged, but adds the others. */
bool af_state_read_erasures(af_state *state, af_erasures *erasures, af_error *error);
/* Whether something has been erased whose bytes may still be in the files. */
bool af_state_owes_purge(af_state *state);
/* Overwrites all text that those worlds' records no longer hold, and that of dropped worlds. Sets
 * `clean` to false if another program that is reading the file prevents that. */
bool af_state_purge(af_state *state, const af_stored_positions *worlds, int64_t wall_ms,
                    bool *clean, af_error *error);
/* One step of giving the disk back what the state no longer needs. */
bool af_state_tidy(af_state *state, af_tidiness *result, af_error *error);
