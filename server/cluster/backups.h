/* Makes a backup of the whole cluster. It comes from the database, so checkpoints go on meanwhile.
 * A node makes one at a time, as they share a scratch folder. */
#pragma once

#include "server/call/call.h"
#include "server/cluster/node.h"
#include "storage/folder/folder.h"

typedef struct {
    const af_cluster_node *node;
    const af_folder *folder;
    bool is_busy;
} af_cluster_backups;

/* Serves a Backup from offset 0. Its later pieces are fetched as a single daemon's are. */
void af_cluster_back_up(af_cluster_backups *backups, af_call *call);
