/* Keeps the rows behind the SQL views in step with the records, at a pace that the caller sets.
 * A row costs some hundred times more to write than its part of a record, so the rows may fall
 * behind. A record that changes is put in a backlog in the same transaction, so no change is
 * missed after a crash. */
#pragma once

#include "storage/sqlite/database.h"
#include "storage/sqlite/records.h"

/* These four are called within a checkpoint. To mark a record is to put it in the backlog. */
void af_views_mark(af_database *database, int64_t key, int64_t since_wall_ms);
/* Since when the world has had commands that its records lack; 0 if it has none. */
void af_views_note_lag(af_database *database, uint64_t world, int64_t since_wall_ms);
void af_views_drop(af_database *database, uint64_t world);
/* Marks the characters whose mood the views cannot work out by themselves. */
void af_views_mark_inexact(af_database *database, int64_t since_wall_ms);

/* A dropped world's memories can be millions of rows. No view shows them, they hold no text, and
 * each call of this deletes some. False if there were none left. */
bool af_views_clear_dropped(af_database *database);
/* The highest id of such a world, or 0. No new world may get it. */
uint64_t af_views_last_dropped(af_database *database);

typedef struct {
    bool (*enough)(void *context); /* Says when to stop. */
    void *context;
    uint64_t world; /* Whose turn it was. Keep it from one slice to the next. */

    int64_t oldest_wall_ms; /* Of the marks that are left, or INT64_MAX. */
    uint64_t bytes;         /* That the slice has written. */
} af_views_slice;

/* Between checkpoints: writes the rows of the marked records. Worlds take turns, and each one's
 * oldest marks go first. */
bool af_views_advance(af_database *database, int64_t wall_ms, af_views_slice *slice,
                      af_error *error);

/* The time of the oldest mark that the world has left, or INT64_MAX. */
int64_t af_views_oldest_mark(af_database *database, uint64_t world);

/* For a purge, within a transaction: brings the world's rows that hold text up to date. */
void af_views_update_texts(af_database *database, uint64_t world, int64_t wall_ms);
#define AF_VIEW_TABLES_WITH_TEXT "shown_names", "shown_backstory", "shown_goals", "shown_labels"
