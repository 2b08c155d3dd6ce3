/* Serves the requests that are about the whole cluster. The node that a client asks gathers the
 * answer from the database and from the other nodes, each of which does its own share. */
#pragma once

#include "server/cluster/backups.h"
#include "server/cluster/directory.h"
#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/preloads.h"
#include "server/cluster/queries.h"
#include "server/cluster/tokens.h"
#include "server/durable/projection.h"
#include "server/durable/purge.h"

typedef struct {
    const af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    af_directory *directory;
    af_shared_tokens *tokens;
    af_cluster_backups *backups;
    af_preloads *preloads;
    af_hosts *hosts;
    af_purges *purges;
    af_projection *projection;
} af_cluster_requests;

/* True if it has taken a client's call; the rest go as they do in a single daemon. */
bool af_cluster_dispatch(af_cluster_requests *requests, af_call *call);
/* Does this node's share of one, which has come as a message. */
void af_node_answer(af_cluster_requests *requests, af_call *call);
