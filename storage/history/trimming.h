/* Keeps the history within its budget of time and disk, and gives the space back. */
#pragma once

#include "storage/history/history.h"

/* Deletes what no moment from then on needs. */
void af_history_expire(af_history *history, int64_t wall_ms);
/* One step toward a file of that size. The world with the largest history first loses bases that
 * only shorten replays, and then its oldest part. True if there is more to do. */
bool af_history_trim(af_history *history, uint64_t bytes_max, int64_t wall_ms);
uint64_t af_history_file_bytes(af_history *history);
