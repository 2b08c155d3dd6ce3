/* Polls the cluster's database. Each poll renews the lease if that is due, evicts nodes whose
 * leases have ended, and fetches what is new for this node: messages, tokens, members and assigned
 * worlds. The loop starts each poll, so a node whose loop hangs loses its worlds. */
#pragma once

#include "server/cluster/claims.h"
#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/requests.h"
#include "server/cluster/tokens.h"

typedef struct {
    af_cluster_node *node;
    af_messages *messages;
    af_shared_tokens *tokens;
    af_claims *claims;
    af_cluster_requests *requests;
    const af_hosts *hosts;
    const af_checkpoints *checkpoints; /* Polls go on until the last of these is written. */

    af_writer writer;
    af_postgres postgres;
} af_lease;

/* For a node that has just entered. */
void af_lease_start(af_lease *lease);
