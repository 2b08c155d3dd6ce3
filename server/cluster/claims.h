/* How a node comes to own a world. A host without a claim asks the database before each call: the
 * world is then loaded, or made here, or the call is sent on. No call runs in a world without a
 * claim. */
#pragma once

#include "server/cluster/directory.h"
#include "server/cluster/handover.h"
#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/preloads.h"
#include "server/cluster/queries.h"

typedef struct {
    const af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    af_directory *directory;
    af_handovers *handovers;
    af_hosts *hosts;
    af_checkpoints *checkpoints;

    /* Worlds load on a thread and a connection of their own, so that nothing else waits for them.
     */
    af_writer loader;
    af_postgres postgres;
    af_preloads preloads;
} af_claims;

/* True if the host's first call has been dealt with, or must wait. */
bool af_claim_intercepts(af_claims *claims, af_host *host);
/* Takes a world that the database has assigned to this node. */
void af_claim_assigned(af_claims *claims, const char *name);
/* As confirm_owner in placement.h. A node that has lost the world starts over. */
void af_claim_confirm(af_claims *claims, const af_host *host, af_call *call, af_then *then);
