/* Overwrites what deleted rows have left in a database's file. secure_delete zeroes freed cells,
 * but balancing a tree may leave a cell's old copy in the unused middle of a page, and in its FAST
 * mode whole pages keep their bytes.
 *
 * This writes zeroes straight into the file, and only where unused bytes are not zero already. So
 * it costs by what was written since the last time, and an interruption does no harm. */
#pragma once

#include "storage/sqlite/database.h"

/* Cleans the pages of those tables and their indexes; the list ends in NULL. It first empties the
 * log, and returns false if a reader prevents that. */
bool af_database_scrub(af_database *database, const char *const *tables, bool with_free_pages);
