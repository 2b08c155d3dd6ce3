/* Keeps the rows behind the SQL views in step with the records, at a pace that the caller sets.
 * A row costs some hundred times more to write than its part of a record, so the rows may fall
 * behind. A record that changes is put in a backlog in the same transaction, so no change is
 * missed after a crash. */
#pragma once

#include "storage/sqlite/database.h"
#include "storage/sqlite/records.h"

/* These three are called within a checkpoint. To mark a record is to put it in the backlog. */
void af_views_mark(af_database *database, int64_t key, int64_t since_wall_ms);
void af_views_drop(af_database *database, uint64_t world);
/* Marks the characters whose mood the views cannot work out by themselves. */
void af_views_mark_inexact(af_database *database, int64_t since_wall_ms);

/* Between checkpoints: writes the rows of the marked records, oldest first, until `enough` says
 * to stop. `oldest_wall_ms` becomes the time of the oldest mark that is left, or INT64_MAX. */
bool af_views_advance(af_database *database, int64_t wall_ms, bool (*enough)(void *context),
                      void *context, int64_t *oldest_wall_ms, af_error *error);

/* A purge's two steps. The first brings every row that holds text up to date. The second, within a
 * transaction, rewrites those tables so that no deleted text is left in their pages. */
bool af_views_update_texts(af_database *database, int64_t wall_ms, af_error *error);
void af_views_rewrite_texts(af_database *database);
