/* A cluster's ledger of erased names, which lies only in its database. A node's statements run in
 * order, so whatever an erase asks the database next finds its entries stored. */
#pragma once

#include "server/cluster/queries.h"
#include "storage/base/erasures.h"

/* As in placement.h. */
void af_cluster_note_erasures(af_cluster_queries *queries, const af_erasures *erasures);
void af_cluster_answer_noted(af_cluster_queries *queries, af_call *call);
void af_cluster_find_erasures(af_cluster_queries *queries, af_call *call, int64_t since_wall_ms,
                              af_erasures *found, af_then *then);
