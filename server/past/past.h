/* Puts this folder's parts together: all that saves a world, looks back on it or takes it back. An
 * af_past must not move once it is made. */
#pragma once

#include "server/past/reads.h"
#include "server/past/restores.h"

typedef struct {
    af_captures captures;
    af_base_taker bases;
    af_looks looks;
    af_shipments shipments;
    af_past_reads reads;
    af_swaps swaps;
    af_restores restores;
} af_past;

void af_past_init(af_past *past, af_checkpoints *checkpoints);
void af_past_free(af_past *past);
/* In each pass of the loop. True if there is more to do at once. */
bool af_past_serve(af_past *past);
/* A host's world has come back to the loop. */
void af_past_visit(af_past *past, af_host *host);
/* True if it has taken the host's first call. */
bool af_past_takes(af_past *past, af_host *host);
