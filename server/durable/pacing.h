/* Decides, for each world by itself, when its next snapshot is due and when its commands must wait
 * for one. The journal makes commands safe, so a snapshot only keeps a replay short, the journal
 * small and the SQL views fresh. A long replay or a large journal forces a snapshot. Snapshots for
 * the views keep within a budget of bytes.
 */
#pragma once

#include "server/durable/large_snapshots.h"

typedef struct {
    af_hosts *hosts;
    const af_commits *commits;
    int64_t next_wall_ms;
    int64_t repaid_wall_ms; /* When the budget will have paid for the quiet worlds' snapshots. */
    size_t held;            /* How many worlds' commands wait. */

    /* The world that another node is catching up with, or 0. */
    uint64_t leaving;
    int64_t leaving_wall_ms; /* When it will have waited enough for what it has run. */
    uint64_t leaving_spent_ns;
} af_pacing;

/* Whether a snapshot of it would store anything. */
bool af_host_has_changed(const af_host *host);
/* Now and then, estimates its next snapshot. Its world must be at hand. */
void af_pacing_measure(af_host *host, int64_t wall_ms);
/* Sets `is_due`, `is_pressed` and `is_held` in each host's `saving`. */
void af_pacing_review(af_pacing *pacing, const af_large_snapshots *large, int64_t wall_ms);
/* From now on that world gets only the snapshots that calls ask for, and a third of the time at
 * most. NULL ends that. */
void af_pacing_let_leave(af_pacing *pacing, const af_host *host);
