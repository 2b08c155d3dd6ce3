/* Gives a world up to another node. The world stops, the database names its next owner, and the
 * copy here is purged as an erased name would be. Before that, either the next owner has caught up
 * with it, or a checkpoint stores all of it. Until the purge is done the copy is a leftover, and an
 * erase in that world is reported as pending. */
#pragma once

#include "server/cluster/heirs.h"
#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/queries.h"
#include "server/durable/purge.h"

typedef struct {
    const af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    af_hosts *hosts;
    af_checkpoints *checkpoints;
    af_purges *purges;

    af_heirs heirs;
    size_t under_way;
    bool has_leftovers;
} af_handovers;

/* Once its pointers are set. */
void af_handovers_init(af_handovers *handovers);
/* Serves a MoveWorld. */
void af_handover_begin(af_handovers *handovers, af_host *host, af_call *call);

/* After a purge: tells the database if this folder has no leftovers any more. */
void af_leftovers_clear(af_handovers *handovers);
/* Frames and finishes an erase: it is pending while another folder has a copy of its world. */
void af_leftovers_check(af_handovers *handovers, af_call *call);
