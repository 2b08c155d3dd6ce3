/* Writes large snapshots on a thread of their own, outside the rounds, so that no other world waits
 * for them. Each goes into a new file, and in a cluster to the database. Once it is written, it
 * joins a round, whose commit makes it count. Several take turns, a piece at a time. */
#pragma once

#include "server/durable/commit.h"
#include "server/durable/saving.h"
#include "storage/folder/snapshot_draft.h"

typedef struct af_large_snapshots af_large_snapshots;

typedef struct af_large_snapshot {
    af_large_snapshots *all;
    af_host *host; /* NULL once its world has gone. */
    uint64_t world;
    uint64_t asked; /* The number of the first call that waits for it, or 0. */
    bool is_written;
    bool is_busy; /* At its world's last visit, it had enough to do for a whole shift. */

    bool has_file;
    af_snapshot_draft draft;
    uint64_t estimate, bytes; /* The second counts what has been taken so far. */
    uint64_t batch;           /* The journal's last when it began. */
    struct large_piece *last; /* Waits until that batch is durable. */
    size_t pieces_in_flight;
    af_task task;
    struct af_large_snapshot *next, *prev;
} af_large_snapshot;

struct af_large_snapshots {
    uint64_t bytes_min;     /* Of a large one; 0 is the default. */
    af_snapshots *database; /* A cluster's, for this thread; or NULL. */

    af_commits *commits;
    af_writer writer; /* It starts with the first snapshot. */
    af_large_snapshot *open;
    bool has_news;   /* One has been written since this was cleared. */
    af_map spare_kb; /* By world, plus 1: the changes that its files can take before they are half
                        waste. */
};

bool af_snapshot_is_large(const af_large_snapshots *all, af_snapshot_plan plan);
/* Each holds files open, so only a few are written at once. The limit is higher if a call waits for
 * it. */
bool af_large_snapshots_have_room(const af_large_snapshots *all, bool is_asked);
/* Right after af_saving_begin. */
void af_large_snapshot_begin(af_large_snapshots *all, af_commits *commits, af_host *host,
                             af_snapshot_plan plan, uint64_t asked);
/* NULL if the host has none open. */
af_large_snapshot *af_large_snapshot_of(const af_large_snapshots *all, const af_host *host);
/* From 0 to 1, by the estimate. */
double af_large_snapshot_progress(const af_large_snapshot *large);
/* Takes a piece or a loan while its world is at hand. */
void af_large_snapshot_visit(af_large_snapshot *large);
/* True if there is more to take at once. */
bool af_large_snapshots_serve(af_large_snapshots *all);
/* Hands a written one to the checkpoint that the state's thread is writing, and frees it. */
void af_large_snapshot_submit(af_large_snapshot *large, af_writer *state_writer, int64_t wall_ms);
/* The host's world has gone. */
void af_large_snapshots_forget(af_large_snapshots *all, const af_host *host);

/* Notes what af_state_measure_files has found after a world's snapshot. */
void af_large_snapshots_note_files(af_large_snapshots *all, af_host *host, af_database_use files);
/* Beyond these bytes of changes, a whole snapshot is worth it, since it frees the world's files. */
uint64_t af_large_snapshots_changes_max(const af_large_snapshots *all, const af_host *host);

/* When none is open. */
void af_large_snapshots_stop(af_large_snapshots *all);
