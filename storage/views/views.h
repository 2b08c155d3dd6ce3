/* Keeps the rows behind the SQL views in step with the records, at a pace that the caller sets.
 * Records are packed for speed; rows are some hundred times dearer, so they may fall behind. */
#pragma once

#include "storage/sqlite/database.h"

/* Within a checkpoint. */
void af_views_mark(af_database *database, int64_t key, int64_t since_wall_ms);
void af_views_drop(af_database *database, uint64_t world);
/* Marks the characters whose mood the views cannot work out by themselves. */
void af_views_mark_inexact(af_database *database, int64_t since_wall_ms);

/* Between checkpoints: works off the oldest marks until `enough` says so. `oldest_wall_ms` becomes
 * the oldest mark that is left, or INT64_MAX. */
bool af_views_advance(af_database *database, int64_t wall_ms, bool (*enough)(void *context),
                      void *context, int64_t *oldest_wall_ms, af_error *error);
