/* Decides when a world's history gets another base, and takes it. A base only shortens the replays
 * of those who look back, so it must be cheap beside what the world writes anyway. Small worlds
 * also share an allowance, so that they stay quick to look back on. */
#pragma once

#include "server/past/captures.h"

typedef struct {
    af_archive *archive;
    af_captures *captures;
    int64_t review_wall_ms;
    int64_t repaid_wall_ms; /* When the allowance will be whole again. */
    unsigned open;
} af_base_taker;

void af_bases_serve(af_base_taker *taker);
/* While the host's world is at hand. */
void af_bases_visit(af_base_taker *taker, af_host *host);
/* For a world that has just been put in, before anything else reads it. Of `base`, only `kind`,
 * `parent` and `replaced_ms` count. */
void af_base_take(af_base_taker *taker, af_host *host, af_base base);
