/* Says which row writer serves each kind of record. To show another kind in the views, give it
 * tables in one of this folder's SQL files and an af_row_kind of its own, and add both to
 * row_kinds.c. Every table of rows must be listed there, or a dropped world would leave its rows
 * behind. */
#pragma once

#include "storage/views/rows.h"

/* NULL for a kind that no view shows. */
const af_row_kind *af_row_kind_of(uint32_t record_kind);
void af_rows_drop(af_database *database, uint64_t world);
