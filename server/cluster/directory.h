/* Answers which worlds the cluster has, and where. A connection may remember that there is only one
 * world, so no second world is made until every node that remembers has been told. */
#pragma once

#include "server/cluster/messages.h"
#include "server/cluster/node.h"
#include "server/cluster/queries.h"
#include "server/cluster/tokens.h"

typedef struct {
    af_cluster_node *node;
    af_cluster_queries *queries;
    af_messages *messages;
    const af_shared_tokens *tokens;
    af_hosts *hosts;

    bool keeps_defaults;       /* The node has signed up to hear of new worlds. */
    uint64_t worlds_announced; /* How many it has heard of. */
} af_directory;

/* These three do what the functions of the same names in af_placement say. */
void af_directory_locate(af_directory *directory, af_call *call, const char *world);
bool af_directory_find_defaults(af_directory *directory, af_call *call, af_default_worlds *found);
void af_directory_list_names(af_directory *directory, af_call *call, af_world_names *names,
                             af_then *then);

/* Answers a ListWorlds for the whole cluster. */
void af_directory_list(af_directory *directory, af_call *call);

/* For an Apply that has taken a new name: goes on once no node takes another world for the only
 * one. */
void af_directory_announce(af_directory *directory, af_call *call, af_then *then, void *context);
/* For a node that hears such an announcement. */
void af_directory_forget_defaults(af_directory *directory);
