/* Decides, for each world by itself, when its next snapshot is due and when its commands must wait
 * for one. The journal makes commands safe, so a snapshot only keeps a replay short, the journal
 * small and the SQL views fresh. The first two force one. For the last there is a budget of bytes.
 */
#pragma once

#include "server/durable/commit.h"

typedef struct {
    af_hosts *hosts;
    const af_commits *commits;
    int64_t next_wall_ms;
    int64_t repaid_wall_ms; /* When the budget will have paid for the quiet worlds' snapshots. */
    size_t held;            /* How many worlds' commands wait. */
} af_pacing;

/* Whether a snapshot of it would store anything. */
bool af_host_has_changed(const af_host *host);
/* Now and then, estimates its next snapshot. Its world must be at hand. */
void af_pacing_measure(af_host *host, int64_t wall_ms);
/* Sets `is_due`, `is_pressed` and `is_held` in each host's `saving`. */
void af_pacing_review(af_pacing *pacing, int64_t wall_ms);
