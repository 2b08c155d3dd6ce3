/* history.db has each saved world's past: whole snapshots, which are called bases, and the commands
 * between them. It is worth less than the present, so after any failure the file is deleted and
 * starts anew. The other headers of this folder write, read and trim it.
 *
 * Whoever calls them holds `mutex`, unless a function says that it takes that itself. */
#pragma once

#include <pthread.h>
#include <uthash.h>
#include <zstd.h>

#include "storage/sqlite/database.h"

/* The state after the commands up to that position that began by that world time. */
typedef struct {
    uint64_t position;
    int64_t time_ms;
} af_point;

/* Stored. */
typedef enum {
    AF_BASE_PLAIN,  /* The commands before it lead to it, so it only shortens replays. */
    AF_BASE_START,  /* Nothing is known of what came before. At position 0 it is empty. */
    AF_BASE_REWIND, /* These two have replaced the world, and have a position of their own. */
    AF_BASE_RESTORE
} af_base_kind;

typedef struct {
    int64_t id;
    af_base_kind kind;
    af_point point;
    int64_t wall_ms, birth_ms; /* The second is its world's created_wall_ms. */
    uint64_t parent;           /* The position that a rewind went back to. */
    int64_t replaced_ms;       /* The time of the world that it replaced. */
    uint64_t record_bytes;
} af_base;

/* One world's history, as its writer knows it. */
typedef struct {
    uint64_t world, head; /* The second is the position of the last command. */
    af_buffer run;        /* The commands that are not stored yet. */
    int64_t open_base;    /* The one whose pieces are coming, or 0. */
    uint64_t bytes;
    uint64_t revision; /* Differs after each erase. */
    struct af_scrub *scrub;
    bool is_scrubbing, has_news;
    UT_hash_handle hh;
} af_logbook;

typedef struct {
    pthread_mutex_t mutex;
    char *path;
    bool is_open;
    af_database database;
    ZSTD_CCtx *compressor;
    af_logbook *logbooks;
    AF_ARRAY(uint64_t) news; /* The worlds whose histories have grown, shrunk or gone. */
    uint64_t bytes, uncommitted_bytes, revisions;
    bool is_dirty; /* Keys or names have been deleted since the file was last cleaned. */
} af_history;

void af_history_init(af_history *history, const char *path);
void af_history_free(af_history *history);
/* Makes the file if it is missing. Ask af_history_ok whether it has opened. */
void af_history_open(af_history *history);
/* Closes the file if it is open, and deletes it. */
void af_history_delete(af_history *history);
/* After a failure, it must be deleted. */
bool af_history_ok(af_history *history, af_error *error);

/* Commits the transaction that the changes have begun, if there is one. */
void af_history_commit(af_history *history);
/* Commits, and overwrites the keys and names that have been deleted. */
void af_history_clean(af_history *history);

af_logbook *af_logbook_find(const af_history *history, uint64_t world);
af_logbook *af_logbook_add(af_history *history, uint64_t world, uint64_t head);
void af_logbook_note_news(af_history *history, af_logbook *logbook);
/* Deletes all of a world's history, if it has any. */
void af_history_drop(af_history *history, uint64_t world);

/* A logbook's progress in taking erased names out: see erasing.h. */
typedef struct af_scrub {
    struct af_aliaser *aliaser;
    uint64_t from, through; /* Positions. */
    size_t events;          /* Of the last command. */
    uint64_t last_erasure;  /* It knows of none after this position. */
    int64_t base;           /* The last that it has done, */
    uint64_t position;      /* and where its runs have got to. */
} af_scrub;

/* The work is taken up again from what the file says. */
void af_logbook_end_scrub(af_logbook *logbook);
