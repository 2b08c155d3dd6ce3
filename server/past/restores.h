/* Serves Restore and Rewind: checks them, and builds the world that swap.h then puts in. A refusal
 * at any step leaves all as it was. */
#pragma once

#include "server/past/look.h"
#include "server/past/shipments.h"
#include "server/past/swap.h"

typedef struct {
    af_swaps *swaps;
    af_looks *looks;
    af_shipments *shipments;
} af_restores;

/* Before routing: gives a Restore without a world the name that its save has. */
bool af_restore_name_world(af_restores *restores, af_call *call);
/* Takes the host's first call, which is one of the two. */
void af_restore_begin(af_restores *restores, af_host *host);
/* Fails if the world of that save would not fit. */
bool af_restore_has_memory(const af_capacity *capacity, const af_save_label *label,
                           af_error *error);
