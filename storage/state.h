/* state.db: each saved world's records as of one checkpoint. Each call blocks, and is made from one
 * thread at a time. AF_CODE_LIMIT means that there was no room, and the checkpoint is undone. After
 * any other failure it must be opened again. */
#pragma once

#include "storage/database.h"

#define AF_WORLD_ID_MAX ((UINT64_C(1) << 29) - 1)

typedef struct {
    af_database database;
    uint64_t written; /* Bytes, in this checkpoint. */
} af_state;

/* Writes nothing; check its database. */
af_state *af_state_open(const char *path, bool read_only);
bool af_state_start(af_state *state, af_error *error);
/* For an upgrade, within its transaction: makes the tables and views, empty. */
void af_state_define(af_state *state);
void af_state_close(af_state *state);

typedef struct {
    void *context;
    void (*begin_world)(void *context, uint64_t id, const char *name);
    bool (*record)(void *context, const af_record *record);
    bool (*end_world)(void *context);
} af_state_loader;

/* `covered` is the last journal batch that the state holds in full. */
bool af_state_load(af_state *state, const af_state_loader *loader, uint64_t *covered,
                   af_error *error);

/* A checkpoint is any number of writes and drops, then a commit. It is known by its start. */
void af_state_write(af_state *state, int64_t started_wall_ms, uint64_t world, const char *name,
                    af_reader records);
void af_state_drop(af_state *state, uint64_t world);
void af_state_write_tokens(af_state *state, af_reader tokens);
bool af_state_commit(af_state *state, uint64_t covered, bool owes_purge, af_error *error);

bool af_state_read_tokens(af_state *state, af_buffer *tokens, af_error *error);
bool af_state_owes_purge(af_state *state);
/* Leaves no trace of text that the records no longer hold. Not `clean` while a reader is in the
 * way. */
bool af_state_purge(af_state *state, int64_t wall_ms, bool *clean, af_error *error);

/* Records that hold text have a table of their own, so that a purge need not rewrite the rest. */
#define AF_FOR_RECORDS(kind, before, after)                                                        \
    (af_record_holds_text(kind) ? before "stored_texts" after : before "stored_records" after)

/* A record's row: 29 bits of world, 4 of kind and 30 of page. */
static inline int64_t af_record_key(uint64_t world_id, uint32_t kind, uint32_t page)
{
    return (int64_t)(world_id << 34 | (uint64_t)kind << 30 | page);
}

static inline uint64_t af_key_world(int64_t key)
{
    return (uint64_t)key >> 34;
}

static inline af_record af_key_record(int64_t key, af_reader content)
{
    return (af_record){(uint64_t)key >> 30 & 15, key & ((1 << 30) - 1), content};
}
